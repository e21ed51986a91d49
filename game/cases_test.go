package game

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func readCases[Case any](t *testing.T, path string) (cases []Case) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c Case
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s holds no cases", path)
	}
	return cases
}

func cellsOf(b Block) (cells [][2]int) {
	for x, y := range b.Cells() {
		cells = append(cells, [2]int{x, y})
	}
	slices.SortFunc(cells, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	return cells
}

func TestClassicCases(t *testing.T) {
	type classicCase struct {
		Pieces []struct {
			Kind, Keys    string
			Column, Score int
			Cells         [][2]int
		}
		Board []string
		Lines int
	}
	keys := map[rune]Action{'a': Left, 'd': Right, 'w': TurnClockwise, 's': HardDrop}
	for i, c := range readCases[classicCase](t, "testdata/classic.jsonl") {
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			s := New(Setup{Mode: Classic})
			for n, p := range c.Pieces {
				if s.Over() {
					t.Fatalf("the game ended before piece %d", n)
				}
				s.enter(Block{Kind: ClassicSquare + Kind(p.Kind[0]-'a'), X: p.Column, Y: classicRows})
				var landed Block
				for _, key := range p.Keys {
					landed = s.field.Drop(s.block)
					if key == '.' {
						s.Advance(s.now + ms(500))
					} else {
						s.Do(s.now, keys[key])
					}
				}
				if got := cellsOf(landed); !slices.Equal(got, p.Cells) || s.stats.Score != p.Score {
					t.Fatalf("piece %d: cells %v and score %d, want %v and %d", n, got, s.stats.Score, p.Cells, p.Score)
				}
			}
			expect.Equal(t, "end", s.end, ToppedOut)
			expect.Equal(t, "lines", s.stats.Lines, c.Lines)
			wantBoard(t, s, strings.Join(c.Board, "\n"))
		})
	}
}

func TestModernCases(t *testing.T) {
	type modernCase struct {
		Name, Piece, Keys, Spin            string
		Board, After                       []string
		Level, Combo, Lines, Score, Attack int
		B2B                                bool
		Cells                              [][2]int
	}
	for _, c := range readCases[modernCase](t, "testdata/modern.jsonl") {
		t.Run(c.Name, func(t *testing.T) {
			s := staged(Ultra, strings.Join(c.Board, "\n"), I+Kind(strings.Index("IOTSZJL", c.Piece)))
			s.level, s.combo = c.Level, c.Combo
			if c.B2B {
				s.chain = 1
			}
			var landed Block
			for key := range strings.FieldsSeq(c.Keys) {
				landed = s.field.Drop(s.block)
				play(s, key)
			}
			if got := cellsOf(landed); !slices.Equal(got, c.Cells) {
				t.Errorf("cells %v, want %v", got, c.Cells)
			}
			expect.Equal(t, "pieces", s.stats.Pieces, 1)
			expect.Equal(t, "lines", s.stats.Lines, c.Lines)
			expect.Equal(t, "spin", [...]string{"none", "mini", "full"}[s.last.Spin], c.Spin)
			expect.Equal(t, "score", s.stats.Score, c.Score)
			expect.Equal(t, "attack", s.stats.Sent, c.Attack)
			wantBoard(t, s, strings.Join(c.After, "\n"))
		})
	}
}
