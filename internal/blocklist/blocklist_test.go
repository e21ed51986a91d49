package blocklist

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sshtris/sshtris/internal/test/expect"
)

var sample = New("ass", "cock", "hell", "Slime", "bad egg", "14", "zoë", "s&m", "репа", "大根", "ばか", "🥦")

func TestOrdinaryNamesAndSentencesPass(t *testing.T) {
	for _, text := range []string{
		"Cassandra", "classic", "Hancock", "CLASSIC", "assassin", "assess", "Michelle", "hello", "cockpit", "Peacock99", "slim",
		"player455", "ann2014", "zoe", "SM", "he'll win", "as soon as she can", "a 55 second game", "not bad, eggs next",
		"черепаха", "はか", "大きい根", "",
	} {
		expect.Equal(t, text, sample.Blocks(text), false)
	}
}

func TestWholeAndDisguisedWordsAreBlocked(t *testing.T) {
	for _, text := range []string{
		"slime", "SLIME2", "big_slime", "BigSlime", "BIGSlime", "SLIMEking", "sLiMe", "xSLIMEx", "xxslimexx", "slimes", "slimeface",
		"s-l_ime", "5l1m3", "s1ime", "sliiiime", "slimeee", "a55", "a$$", "asssss", "Bad_Egg", "badegg", "no14", "Zoë", "ZOE\u0308", "S&M",
		"s l i m e", "s.l.i.m.e", "slíme", "ｓｌｉｍｅ", "𝐬𝐥𝐢𝐦𝐞", "ѕlіmе", "sli\u200bme", "РЕПА",
	} {
		expect.Equal(t, text, sample.Blocks(text), true)
	}
}

func TestMaskHidesOnlyTheBlockedWords(t *testing.T) {
	for text, want := range map[string]string{
		"a classic, you slime!":   "a classic, you *****!",
		"(slime) and a bad  egg.": "(*****) and a ********.",
		"ты репа, а не черепаха":  "ты ****, а не черепаха",
		"この大根はばかだ":                "この**は**だ",
		"eat 🥦 now":               "eat * now",
		"sliiimeee slime":         "********* *****",
	} {
		expect.Equal(t, text, sample.Mask(text), want)
	}
	var none *List
	expect.Equal(t, "with no list", none.Mask("slime"), "slime")
}

func TestAFileIsReadAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"Windows":         "\ufeffturnip\r\nred cabbage",
		"old Mac":         "turnip\rred cabbage\r",
		"comments":        "# roots, and leaves\n\n  turnip  # why, oh why\n\t#x\nred cabbage\n",
		"a spreadsheet":   "\"turnip\",,\n\"red cabbage\";\n,,\n",
		"a list in code":  "  'turnip',\n  “red cabbage”,\n",
		"from a web page": "tur\u200bnip\u00a0\nred\u00a0cabbage\n",
		"from grep":       "\x1b[01;31m\x1b[Ktur\x1b[m\x1b[Knip\nred cabbage\n",
	} {
		got, skipped, err := Parse(text)
		expect.NoError(t, err)
		expect.Equal(t, name, got, New("turnip", "red cabbage"))
		expect.Equal(t, "skipped lines", len(skipped), 0)
	}
}

func TestUnusableLinesAreSkippedWithAReason(t *testing.T) {
	list, skipped, err := Parse("kale\nturnip, swede\nleek\t3\n\n-x-\nr\xfcbe\nrübe\n")
	expect.NoError(t, err)
	expect.Equal(t, "the list", list, New("kale", "rübe"))
	want := map[int]string{2: "comma", 3: "columns", 5: "one character", 6: "not UTF-8"}
	expect.Equal(t, "skipped lines", len(skipped), len(want))
	for _, s := range skipped {
		if want[s.Line] == "" || !strings.Contains(s.Reason, want[s.Line]) {
			t.Errorf("line %d is skipped because %s", s.Line, s.Reason)
		}
	}
	_, _, err = Parse("k\x00a\x00")
	expect.Error(t, err, "line 1: this is not plain text")
}

func FuzzParseAndMask(f *testing.F) {
	f.Add("# a note\r\n\"red cabbage\",\nrübe\nfi\n株式", "Red c4bbage, ﬁ ㍿ RÜBE")
	f.Fuzz(func(t *testing.T, file, text string) {
		list, _, _ := Parse(file) // A refused file gives a nil list.
		masked := list.Mask(text)
		if utf8.RuneCountInString(masked) != utf8.RuneCountInString(text) || masked != text && !list.Blocks(text) {
			t.Errorf("%q is masked as %q", text, masked)
		}
	})
}
