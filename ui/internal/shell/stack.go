package shell

import (
	"slices"

	"github.com/sshtris/sshtris/internal/wire"
)

// stack is the open screens. The top one gets the keys and is shown.
type stack struct {
	screens    []Screen
	ticked     Screen // the top one, once it has had its first tick
	uncovering Screen // is to be the top one as soon as no answer is awaited
}

func (s *stack) top() Screen { return s.screens[len(s.screens)-1] }

// Push shows a screen over the one that is up.
func (s *stack) Push(screen Screen) { s.screens = append(s.screens, screen) }

// Pop closes the top screen.
func (s *stack) Pop() {
	if c, ok := s.top().(Closer); ok {
		c.Close()
	}
	s.screens[len(s.screens)-1] = nil
	s.screens = s.screens[:len(s.screens)-1]
}

// Replace closes the top screen, and shows another in its place.
func (s *stack) Replace(screen Screen) {
	s.Pop()
	s.Push(screen)
}

// Uncover closes every screen over this one, and gives it a tick. That waits for
// any answer that one of them awaits, so a listener may ask for it at any time.
func (s *stack) Uncover(screen Screen) { s.uncovering = screen }

func (s *stack) uncover() {
	for slices.Contains(s.screens, s.uncovering) && s.top() != s.uncovering {
		s.Pop()
	}
	s.uncovering, s.ticked = nil, nil
}

// Shows reports whether a screen is the top one.
func (s *stack) Shows(screen Screen) bool { return s.top() == screen }

// RequestTick has the top screen updated once the events in hand have been heard.
// A listener uses it to leave the stack, which it may do only from the top.
func (s *stack) RequestTick() { s.ticked = nil }

func (s *stack) tellListeners(event wire.Event) {
	// A listener may leave the stack as it hears, so the length is checked afresh.
	for i := len(s.screens) - 1; i >= 0; i = min(i, len(s.screens)) - 1 {
		if l, ok := s.screens[i].(Listener); ok {
			l.Hear(event)
		}
	}
}
