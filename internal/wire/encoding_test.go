package wire

import (
	"encoding/hex"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// fill gives every field that crosses the link a value other than zero.
func fill(v reflect.Value, random *rand.Rand) {
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(random.Int64N(1<<32), random.Int64N(1e9)).UTC()
		return
	case *game.Field:
		*p = game.New(game.Setup{Mode: game.Dig, Seed: random.Uint64()}).Snapshot().Field
		return
	case *Request:
		*p = &JoinRoom{Code: "\xff"}
		return
	case *Event:
		*p = &Viewers{Count: 3}
		return
	}
	switch n := 1 + random.IntN(100); v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("cbor") != "-" {
				fill(value, random)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			fill(v.Index(i), random)
		}
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key, random)
		fill(value, random)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.String:
		v.SetString(strings.Repeat("é", n))
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(n).Convert(v.Type()))
	}
}

// filled returns a new message of each type, with no field left at zero.
func filled[M any](types map[uint64]M) (messages []M) {
	for tag, example := range types {
		message := reflect.New(reflect.TypeOf(example).Elem())
		fill(message.Elem(), rand.New(rand.NewPCG(tag, 0)))
		messages = append(messages, message.Interface().(M))
	}
	return messages
}

func roundTrip[M any](t *testing.T, message M, encode func(M) ([]byte, error), decode func([]byte) (M, error)) {
	t.Helper()
	data, err := encode(message)
	expect.NoError(t, err)
	got, err := decode(data)
	expect.NoError(t, err)
	expect.Equal(t, reflect.TypeOf(message).String(), got, message)
}

func TestEveryFieldOfEveryMessageCrossesTheLink(t *testing.T) {
	for _, request := range filled(requestTypes) {
		roundTrip(t, request, EncodeRequest, DecodeRequest)
	}
	for _, event := range filled(eventTypes) {
		roundTrip(t, event, EncodeEvent, DecodeEvent)
	}
}

func TestEveryMessageHasATag(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	expect.NoError(t, err)
	declared := map[string]int{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		expect.NoError(t, err)
		for node := range ast.Preorder(file) {
			if s, ok := node.(*ast.StructType); ok && len(s.Fields.List) > 0 {
				if embedded, ok := s.Fields.List[0].Type.(*ast.Ident); ok {
					declared[embedded.Name]++
				}
			}
		}
	}
	expect.Equal(t, "requests with a tag", len(requestTypes), declared["isRequest"]+declared["isRoomRequest"]-1) // isRoomRequest embeds isRequest.
	expect.Equal(t, "events with a tag", len(eventTypes), declared["isEvent"]-1)                                 // A Connection is never sent.
}

func TestAFieldOfALaterReleaseIsSkipped(t *testing.T) {
	data, err := hex.DecodeString("d9cf0b" + "a2" + "0163616e6e" + "1863f5") // Rename, {1: "ann", 99: true}
	expect.NoError(t, err)
	got, err := DecodeRequest(data)
	expect.NoError(t, err)
	expect.Equal[Request](t, "the request", got, &Rename{Name: "ann"})
}

func TestAnEventIsNoRequest(t *testing.T) {
	data, err := EncodeEvent(&Notice{Text: "hello"})
	expect.NoError(t, err)
	_, err = DecodeRequest(data)
	expect.Error(t, err, "cannot be read")
}

// Whatever can be read can be written again, and reads the same.
func FuzzDecode(f *testing.F) {
	for _, request := range filled(requestTypes) {
		data, err := EncodeRequest(request)
		expect.NoError(f, err)
		f.Add(data)
	}
	for _, event := range filled(eventTypes) {
		data, err := EncodeEvent(event)
		expect.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if request, err := DecodeRequest(data); err == nil {
			roundTrip(t, request, EncodeRequest, DecodeRequest)
		}
		if event, err := DecodeEvent(data); err == nil {
			_, err := EncodeEvent(event)
			expect.NoError(t, err)
		}
	})
}
