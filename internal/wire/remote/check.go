package remote

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A player may connect to anyone's server, so nothing that it sends is trusted.

var errBadEvent = errors.New("the server sent something that this release cannot show")

// maxText is in bytes, and is many times the longest line that a server has reason to send.
const maxText = 1 << 10

// decodeEvent returns an event that is safe to show.
func decodeEvent(message []byte) (wire.Event, error) {
	event, err := wire.DecodeEvent(message)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", errBadEvent, printable(err.Error()))
	}
	if status := statusIn(event); status != nil {
		dropUnknownModes(status)
	}
	if !clean(reflect.ValueOf(event)) {
		return nil, fmt.Errorf("%w: a value in a %T is out of range", errBadEvent, event)
	}
	return event, nil
}

func statusIn(event wire.Event) *wire.Status {
	switch event := event.(type) {
	case *wire.Left:
		return event.Status
	case *wire.Ended:
		return event.Status
	default:
		status, _ := event.(*wire.Status)
		return status
	}
}

// dropUnknownModes hides the games of modes that only a later release has, so that
// their player can still use this one.
func dropUnknownModes(status *wire.Status) {
	unknown := func(g store.Suspended) bool { return !g.Mode.Valid() }
	p := &status.Player
	status.Resumable, p.Suspended = slices.DeleteFunc(status.Resumable, unknown), slices.DeleteFunc(p.Suspended, unknown)
	p.Recent = slices.DeleteFunc(p.Recent, func(g store.Game) bool { return !g.Mode.Valid() })
	p.Months = slices.DeleteFunc(p.Months, func(b store.MonthBest) bool { return !b.Mode.Valid() })
	maps.DeleteFunc(p.Best, func(mode game.Mode, _ store.Game) bool { return !mode.Valid() })
}

// printable replaces whatever a terminal could take for a command.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text[:min(len(text), maxText)])
}

// A validator is a value that knows which values its type can have.
type validator interface{ Valid() bool }

// clean makes every string within a value printable, and reports whether every
// validator within it is valid. It goes by reflection, so that a field which is
// added later cannot be forgotten.
func clean(v reflect.Value) bool {
	valid := true
	switch v.Kind() {
	case reflect.String:
		v.SetString(printable(v.String()))
	case reflect.Pointer, reflect.Interface:
		return v.IsNil() || clean(v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			valid = valid && (!field.IsExported() || clean(value))
		}
	case reflect.Slice, reflect.Array:
		for i := 0; valid && i < v.Len() && v.Type() != reflect.TypeFor[game.Recording](); i++ {
			valid = clean(v.Index(i))
		}
	case reflect.Map:
		valid = cleanMap(v)
	}
	check, ok := reflect.TypeAssert[validator](v.Addr())
	return valid && (!ok || check.Valid())
}

func cleanMap(v reflect.Value) bool {
	cleaned := reflect.MakeMap(v.Type())
	for key, value := range v.Seq2() {
		newKey, newValue := reflect.New(key.Type()).Elem(), reflect.New(value.Type()).Elem()
		newKey.Set(key)
		newValue.Set(value)
		if !clean(newKey) || !clean(newValue) {
			return false
		}
		cleaned.SetMapIndex(newKey, newValue)
	}
	v.Set(cleaned)
	return true
}
