package shell

import "github.com/sshtris/sshtris/internal/wire"

// poll takes the events that have come, and reports whether there were any.
func (a *App) poll() bool {
	events := a.Config.Link.Poll()
	for _, event := range events {
		a.hear(event)
	}
	return len(events) > 0
}

func (a *App) hear(event wire.Event) {
	a.keepFeed(event)
	a.alertFor(event)
	switch event := event.(type) {
	case *wire.Status:
		a.Status = event
		a.followSettings()
		a.tellListeners(event)
	case *wire.Viewers:
		a.Viewers = event.Count
	case *wire.Notice:
		a.sayNotice(event.Text)
	case *wire.Answer:
		if a.waiting() {
			a.RequestTick()
		}
		a.hearAnswer(event)
	case *wire.Connection:
		a.hearConnection(event.Up)
		a.tellListeners(event)
	default:
		a.tellListeners(event)
	}
}

func (a *App) hearConnection(up bool) {
	if a.Offline = !up; a.Offline {
		a.Say("The connection has dropped. Reconnecting; a solo game plays on.")
		return
	}
	a.Say("Connected again.")
	if a.private {
		a.Send(&wire.SetWatchable{})
	}
}

// Block returns once the first Status and any awaited answer have come, with
// that answer's refusal. It is for use before the program runs. Sleep returns when
// the link has more, or with an error if the session has ended.
func (a *App) Block(sleep func() error) error {
	for a.Status == nil || a.waiting() {
		if a.poll() {
			continue
		}
		if err := sleep(); err != nil {
			return err
		}
	}
	return a.wait.refusal
}
