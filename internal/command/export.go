package command

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
)

// exportJSON is the me command's JSON, and the rest. Two lists follow these
// fields: "replays" and "suspended_games". Their recordings are in base 64.
type exportJSON struct {
	playerJSON
	socialJSON
	Deviation  float64           `json:"rating_deviation"`
	Volatility float64           `json:"rating_volatility"`
	DailyTried time.Time         `json:"daily_tried,omitzero"`
	Settings   map[string]string `json:"settings"`
	Lessons    []lessonJSON      `json:"lessons"`
	WeakSpots  []weakSpotJSON    `json:"weak_spots"`
	coachingJSON
}

// replayJSON is followed by "recordings".
type replayJSON struct {
	resultJSON
	Rival string `json:"rival,omitempty"`
	Won   bool   `json:"won,omitempty"`
}

// suspendedGameJSON is followed by "recording".
type suspendedGameJSON struct {
	totalsJSON
	At time.Time `json:"at"`
}

func newExport(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "export", Short: "all of your data, as JSON", Args: between(0, 0), PreRunE: r.needsKey,
		RunE: func(*cobra.Command, []string) error { return r.export(r.Account.Key) },
	}
}

// export holds one game in memory at a time. If the store fails part of the way
// through, the JSON is left unfinished.
func (r *request) export(key store.Key) error {
	p, err := r.store.Player(key)
	if err != nil {
		return r.players.Explain(err)
	}
	fields := exportJSON{
		playerJSON: playerOf(p), Deviation: p.Rating.Deviation, Volatility: p.Rating.Volatility, DailyTried: p.DailyTried,
		Settings: map[string]string{}, Lessons: lessonsOf(p.Settings), WeakSpots: weakSpotsOf(p.Settings),
		coachingJSON: coachingOf(p.Settings),
	}
	if fields.socialJSON, err = r.socialOf(p); err != nil {
		return err
	}
	for _, s := range catalog.ListSettings(p.Settings) {
		fields.Settings[s.Name] = s.Value
	}
	return r.longJob(func(func() error) error {
		out := newJSONStream(r.Out)
		beginObject(out, fields)
		out.text(`,"replays":[`)
		if err := r.exportReplays(out, key); err != nil {
			return err
		}
		out.text(`],"suspended_games":[`)
		if err := r.exportSuspended(out, key, p.Suspended); err != nil {
			return err
		}
		out.text("]}")
		return out.close()
	})
}

func (r *request) exportReplays(out *jsonStream, key store.Key) error {
	written := 0
	for g, err := range r.store.Replays(key) {
		if err != nil {
			return r.players.Explain(err)
		}
		out.comma(written)
		beginObject(out, replayJSON{resultOf(g.Game), g.Rival, g.Won})
		out.text(`,"recordings":[`)
		for i, round := range g.Rounds {
			out.comma(i)
			out.recording(round)
		}
		out.text("]}")
		if out.err != nil {
			return out.err
		}
		written++
	}
	return nil
}

func (r *request) exportSuspended(out *jsonStream, key store.Key, games []store.Suspended) error {
	written := 0
	for _, listed := range games {
		s, recording, err := r.store.Resume(key, listed.Mode)
		if errors.Is(err, store.ErrNotFound) { // It has been finished meanwhile.
			continue
		} else if err != nil {
			return r.players.Explain(err)
		}
		out.comma(written)
		beginObject(out, suspendedGameJSON{totalsOf(s.Result), s.At.UTC()})
		out.text(`,"recording":`)
		out.recording(recording)
		out.text("}")
		if out.err != nil {
			return out.err
		}
		written++
	}
	return nil
}
