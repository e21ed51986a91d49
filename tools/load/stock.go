package main

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// A stock is a database with the largest things that a client can ask for.
type stock struct {
	data        string     // its directory
	owner       ssh.Signer // of all the games, which fill the 16 MiB that a player may have
	ultra, long store.ID   // two minutes of Ultra, and 1 MB of Zen
}

func newStock(dir string) (s stock, err error) {
	s = stock{data: filepath.Join(dir, "stock"), owner: newKey()}
	if err := os.Mkdir(s.data, 0o700); err != nil {
		return s, err
	}
	db, err := store.Open(filepath.Join(s.data, "sshtris.db"))
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	account := store.Account{Key: store.Key(keys.Identify(s.owner.PublicKey()))}
	zen := longZen()
	for range 15 {
		saved, err := db.Save(account, zen)
		if err != nil {
			return s, err
		}
		s.long = saved.Game.ID
	}
	saved, err := db.Save(account, botsUltra())
	s.ultra = saved.Game.ID
	return s, errors.Join(err, db.Suspend(account, zen))
}

func soloOf(stage *game.Stage) store.Solo {
	return store.Solo{Result: stage.Result(), Recording: stage.Recording(), At: time.Now()}
}

func botsUltra() store.Solo {
	stage, player := game.New(game.Setup{Mode: game.Ultra}), bot.New(5, 1)
	for at := time.Duration(0); !stage.Over(); at += 10 * time.Millisecond {
		player.Play(stage, at)
	}
	return soloOf(stage)
}

// longZen is all hard drops, which take the longest to play back.
func longZen() store.Solo {
	stage := game.New(game.Setup{Mode: game.Zen})
	for len(stage.Recording()) < 1e6 {
		for range 1000 {
			stage.Do(stage.Now()+100*time.Millisecond, game.HardDrop)
		}
	}
	return soloOf(stage)
}
