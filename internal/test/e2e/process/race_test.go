//go:build unix

package process

import "testing"

func TestAGameCanBeRacedOffline(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	game := playOffline(t, home, "classic")
	game.WaitFor("SCORE")
	finish(game.Screen)
	id := shown(game.Screen, `replay (\w{4}) `)
	game.Type("\x03")
	ends(t, game, 0)

	race := playOffline(t, home, "race "+id)
	race.WaitFor("LEAD")
	finish(race.Screen)
	race.WaitFor("Your ghost: ")
	race.WaitFor("A race is not ranked")
	race.Type("\x03")
	ends(t, race, 0)
}
