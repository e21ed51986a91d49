package tbp

import (
	"context"
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// pieceTime is the game time that each piece takes. It is shorter than the lock
	// delay, so a piece that was steered at once waits in its place for its drop.
	pieceTime = 100_000 / time.Duration(wire.LadderPace) * time.Millisecond

	// Cold Clear 2 has no move if it is asked too soon, so an empty answer is not final.
	askAgainAfter = 20 * time.Millisecond
	askAgainFor   = time.Second

	// dangerHeight is a stack that the pieces in a bot's queue could take to the top.
	dangerHeight = 14
)

// A player keeps a bot in step with one game, and presses its keys. For each
// piece, call ask, steer and drop.
type player struct {
	bot   *conn
	stage *game.Stage

	before game.Snapshot // the game as the piece in play began
	chosen choice
}

// begin tells the bot of a game whose piece is fresh. The caller must end it.
func begin(bot *conn, stage *game.Stage) *player {
	p := &player{bot: bot, stage: stage, before: stage.Snapshot()}
	bot.sendStart(startOf(&p.before))
	return p
}

func (p *player) end() { p.bot.send(frontendMessage{Type: "stop"}) }

// ask has the bot choose a move, and gives it so long for each answer.
func (p *player) ask(ctx context.Context, within time.Duration) error {
	for giveUp := time.Now().Add(askAgainFor); time.Now().Before(giveUp); {
		p.bot.send(frontendMessage{Type: "suggest"})
		answer, err := p.bot.expect(ctx, suggestionType, within)
		if m, ok := errors.AsType[*mistake](err); ok {
			m.board = picture(&p.before, game.Block{})
		}
		if err != nil {
			return err
		}
		if len(answer.Moves) > 0 {
			p.chosen, err = choose(&p.before, answer.Moves)
			return err
		}
		if err := sleep.For(ctx, askAgainAfter); err != nil {
			return err
		}
	}
	if p.before.Field.Top() >= dangerHeight {
		return errToppedOut
	}
	return forfeit(&p.before, "the bot has no move")
}

// errToppedOut is how a bot that sees no way to survive loses. It has made no mistake.
var errToppedOut = errors.New("the bot is about to top out")

// steer presses all the keys of the chosen move at one moment. Bots know nothing
// of gravity, so unless the answer was late, that is when the piece appeared.
func (p *player) steer(at time.Duration) error {
	p.stage.Advance(at)
	if view := p.stage.Snapshot(); view.Block != p.before.Block || view.Pieces != p.before.Pieces {
		again, err := choose(&view, []move{p.chosen.move})
		if err != nil || view.Pieces != p.before.Pieces {
			return forfeit(&p.before, "the bot's move came so late that its piece had fallen too far")
		}
		p.chosen.move, p.chosen.keys = again.move, again.keys
	}
	for _, key := range p.chosen.keys {
		p.stage.Do(p.stage.Now(), key)
	}
	return nil
}

// drop locks the piece, and tells the bot what followed.
func (p *player) drop(at time.Duration) {
	p.stage.Do(at, game.HardDrop)
	before, after := p.before, p.stage.Snapshot()
	switch p.before = after; {
	case p.stage.Over():
	// The protocol has no word for garbage, and MisaMino takes its first move as played.
	case after.Risen != before.Risen || !p.chosen.first || after.Pieces != before.Pieces+1:
		p.end()
		p.bot.sendStart(startOf(&after))
	default:
		p.bot.send(frontendMessage{Type: "play", Move: &p.chosen.move})
		dealt := 1
		if before.Held == game.Empty && after.Held != game.Empty {
			dealt++
		}
		for _, kind := range after.Next[game.Previews-dealt:] {
			p.bot.send(frontendMessage{Type: "new_piece", Piece: cell(kind)})
		}
	}
}
