package arcade

import "github.com/sshtris/sshtris/game"

// A frame is a game as its owner last published it.
type frame struct {
	snapshot game.Snapshot
	bookmark game.Bookmark
	result   game.Result
}

func (f *frame) capture(stage *game.Stage) {
	f.snapshot, f.bookmark, f.result = stage.Snapshot(), stage.Bookmark(), stage.Result()
}

// rebuild makes a new Stage from a bookmark, and makes one more action in it.
func rebuild(bookmark game.Bookmark, last game.Action) *game.Stage {
	stage, err := bookmark.Recording().Play()
	if err != nil {
		panic(err) // a live Stage wrote it
	}
	stage.Do(stage.Now(), last)
	return stage
}
