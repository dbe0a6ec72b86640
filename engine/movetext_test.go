package engine_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

var (
	expertSize  = engine.Expert.Spec().Size
	largestSize = engine.Size{Columns: engine.MaxColumns, Rows: engine.MaxRows}
)

// describe groups moves under their verbs: "flag A1 B1; open C2".
func describe(moves []engine.Move) string {
	var groups []string
	for i, m := range moves {
		if i > 0 && m.Action == moves[i-1].Action && m.Action != engine.Sweep {
			groups[len(groups)-1] += " " + m.Cell.String()
		} else {
			groups = append(groups, m.String())
		}
	}
	return strings.Join(groups, "; ")
}

func refusal(t *testing.T, text string, size engine.Size) engine.ParseError {
	t.Helper()
	moves, err := engine.ParseMoves(text, engine.Open, size)
	refused, ok := errors.AsType[*engine.ParseError](err)
	if !ok || moves != nil {
		t.Errorf("%q gave %q, %v; want only a ParseError", text, describe(moves), err)
		return engine.ParseError{}
	}
	return *refused
}

func isRefusal(err error, cause engine.Cause) bool {
	refused, ok := errors.AsType[*engine.ParseError](err)
	return ok && refused.Cause == cause
}

func wantMoves(t *testing.T, text, want string) {
	t.Helper()
	if moves, err := engine.ParseMoves(text, engine.Open, expertSize); err != nil || describe(moves) != want {
		t.Errorf("%q gave %q, %v; want %q", text, describe(moves), err, want)
	}
}

func TestReferenceCoordinates(t *testing.T) {
	// The file words its refusals for people; this says what each one means here.
	refusals := []struct {
		words            string
		cause            engine.Cause
		part, suggestion string
	}{
		{"two numbers", engine.TwoNumbers, "", "C4"},
		{"no column FC", engine.NoSuchColumn, "FC", "C3"},
		{"ambiguous", engine.Ambiguous, "", ""},
		{"columns run", engine.NoSuchColumn, "", ""},
		{"rows run", engine.NoSuchRow, "", ""},
		{"names ZZ99", engine.NoSuchColumn, "ZZ99", ""},
		{"names the part not understood", engine.NotUnderstood, "asdf", ""},
		{"quoted as plain text", engine.NotUnderstood, "@everyone", ""},
	}
	remark, checked := regexp.MustCompile(` \(.*\)$`), 0
	for line := range strings.Lines(string(reference.File(t, "coordinates.tsv"))) {
		text, meaning, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if meaning == "" || meaning == "meaning" {
			continue
		}
		checked++
		reason, refused := strings.CutPrefix(meaning, "refuse: ")
		if !refused {
			wantMoves(t, text, remark.ReplaceAllString(meaning, ""))
			continue
		}
		got, matched := refusal(t, text, expertSize), false
		for _, want := range refusals {
			matched = matched || strings.HasPrefix(reason, want.words) &&
				got.Cause == want.cause && strings.Contains(got.Part, want.part) && got.Suggestion == want.suggestion
		}
		if !matched {
			t.Errorf("%q gave %#v; want %s", text, got, reason)
		}
	}
	if checked == 0 {
		t.Error("the file held no case")
	}
}

func TestParseMovesAccepts(t *testing.T) {
	for want, texts := range map[string][]string{
		"open C4": {
			"c4", "4C", "4 c", "4-c", "c:4", "c.4", "c_4", "c/4", "c - 4", "c–4", "c—4", "c−4", "c004", "c4.", "c4!", "c4。",
			"[c4]", "{c, 4}", "<c4>", "c(4)", "[c][4]", "`c4`", `"c4"`, "“c4”", "‘c4’", "«c4»", "（ｃ，４）", "【C4】", "「c4」", "《c4》",
			"c\u00a04", "c\u30004", "\ufeffc\u200b4\u200e", "\tc4\r\n", "🇨4️⃣", "c4 c4 4c", "c4-c4",
			"Open c4", "o c4", "dig c4", "openc4", "/open cells:c4", "⛏️c4", "打开c4", "挖开：Ｃ４", "開 c4",
		},
		"open B10": {"b10", "10b", "b１０", "🅱️🔟", "b1️⃣0️⃣"},
		"open F3":  {"f3", "f 3", "F-3", "f:3", "3 f", "f, 3"},
		"open AA5": {"aa5", "Aa 5", "5aA", "openaa5"},
		"open A1 B2": {
			"a1;b2", "a1、b2", "a1；b2", "a1。b2", "a1. B2. ", "a1\nb2", "a1+b2", "a1 & b2", "a1·b2", "a1 and b2", "a1和b2",
			"1a2b", "1a b2", "a 1 b 2", "1 a 2 b", "a,1,b,2", "(a,1)(b,2)", "a-1 b-2", "a1 b2 a1", "a1 open b2 a1",
		},
		"open F3 C4": {"f 3 c 4", "3 f c4", "f3c4"},
		"open A1 B1 A2 B2": {
			"a1-b2", "b2-a1", "a2:b1", "a1 - b2", "a1: b2", "a1：b2", "a1~b2", "a1～b2", "a1〜b2", "a1——b2", "a1..b2", "a1→b2", "a1->b2",
			"a1 to b2", "a1到b2", "a1至b2", "(a,1)-(b,2)", "1a-2b", "a-1:b-2", "a1-b1 a2-b2", "a1-b1 a1-b2",
		},
		"open Z1 AA1 AB1": {"z1-ab1"},
		"flag C3": {
			"FLAG C3", "f c3", "F 3c", "f c 3", "f(c3)", "f: c3", "flag: c3", "flag, c3", "flagc3", "flag3c", "/flag c3", "mark c3",
			"🚩 c3", "ｆｌａｇ　ｃ３", "插旗c3", "标记：c3", "標記c3",
		},
		"flag F3":                     {"f f3", "f f 3", "flag f 3"},
		"unflag C3":                   {"unflag c3", "u c3", "unflagc3", "拔旗c3", "取消标记c3", "取消插旗 c3"},
		"chord C3":                    {"chord c3", "c c3", "双击c3", "连开c3"},
		"sweep":                       {"Sweep", "sweep!", "🧹", "清扫"},
		"open A1; flag B2":            {"a1 flag b2", "a1 f b2", "a1, f b2", "a 1, f b2", "a1 🚩b2", "a1flagb2", "a1\nflag b2"},
		"flag A1; open B2":            {"f a1 o b2", "flag a1 then open b2", "插旗a1打开b2", "插旗a1，然后打开 b2"},
		"flag A1; sweep; open B2":     {"flag a1 sweep open b2"},
		"flag A1; unflag A1; flag A1": {"flag a1 unflag a1 flag a1"},
		"open A1; unflag A1; open A1": {"a1 unflag a1 open a1"},
	} {
		for _, text := range texts {
			wantMoves(t, text, want)
		}
	}
}

func TestParseMovesRefuses(t *testing.T) {
	for cause, texts := range map[engine.Cause][]string{
		engine.NoCells:          {"", " \n", "()", ",", "\u200b", "and"},
		engine.VerbWithoutCells: {"flag", "🚩", "插旗", "flag open c4", "flag sweep", "flag a1 open", "a1 then flag"},
		engine.TwoNumbers:       {"3,4", "(3, 4)", "3-4", "３，４", "flag 3 4", "a1 3 4", "99999999999999999999 1"},
		engine.NoSuchColumn:     {"ae1", "1ae", "a1-ae1", "ae1-a1", "a1 fc3"},
		engine.NoSuchRow:        {"a0", "a00", "a17", "a1-a17", "a18446744073709551617", "a4294967297"},
		engine.Ambiguous: {
			"1aa2", "a1b", "a1o", "3x4", "c4f", "a1-b2-c3", "a-1-b-2", "a1\n- b2", "a1-, b2", "a1... b2", "a1…b2",
			"c-e3", "c:e3", "c, e3", "f 3 c d4", "sweep c3", "flag a1 sweep c3", "a1🚩 b2", "a1-flag b2", "a1 flag, b2", "c4插旗，d5",
		},
		engine.NotUnderstood: {
			"hello", "hi", "gg", "f", "7", "你好", "扫雷", "c4?", "c4？", "is c4 safe", "don't open c4", "不要打开c4", "not c4",
			"a1 b", "c4 f", "a1 2", "c1 0", "a a1", "a'a5", "c4.5", "a1-3", "a-c3", "a1-", "-a1", "c to 4", "1. a1",
			"с4", "c²", "c٤", "c4\x00", "c4\xff", "abc4", "flags c3", "<@123>", "https://example.com/c4", "zz9 is my postcode", ":)",
		},
	} {
		for _, text := range texts {
			if got := refusal(t, text, expertSize); got.Cause != cause {
				t.Errorf("%q gave %v; want %v", text, &got, cause)
			}
		}
	}
}

func TestRefusalNamesThePartAndSuggests(t *testing.T) {
	for _, c := range []struct{ text, part, suggestion string }{
		{"a1 oops b2", "oops", ""},
		{"a1,i9asdf,b2", "i9asdf", ""},
		{"a1, Flag", "Flag", ""},
		{"a1 1aa2", "1aa2", ""},
		{"a1 10 j", "J10", ""},
		{"3\n4", "3 4", "C4"},
		{"3 10", "3 10", ""},
		{"fc3", "FC3", "C3"},
		{"fj3", "FJ3", ""},
		{"gc3", "GC3", ""},
		{strings.Repeat("雷", 500), strings.Repeat("雷", 23) + "…", ""},
	} {
		if got := refusal(t, c.text, engine.Beginner.Spec().Size); got.Part != c.part || got.Suggestion != c.suggestion {
			t.Errorf("%q gave part %q, suggestion %q; want %q, %q", c.text, got.Part, got.Suggestion, c.part, c.suggestion)
		}
	}
	if got := refusal(t, "3 20", expertSize); got.Suggestion != "T3" {
		t.Errorf("3 20 suggests %q; want the one reading on the board, T3", got.Suggestion)
	}
	if got := refusal(t, "f3", engine.Mini.Spec().Size); got.Error() != `"F3": no such column` || got.Suggestion != "" {
		t.Errorf("f3 on a mini board gave %#v", got)
	}
}

func TestOnlyOneTypedCellToggles(t *testing.T) {
	for _, c := range []struct {
		text         string
		action, want engine.Action
	}{
		{"c3", engine.Flag, engine.ToggleFlag},
		{"flag c3", engine.Open, engine.ToggleFlag},
		{"c3", engine.Open, engine.OpenOrChord},
		{"open c 3", engine.Flag, engine.OpenOrChord},
		{"c3", engine.Chord, engine.Chord},
		{"unflag c3", engine.Flag, engine.Unflag},
		{"c3 d4", engine.Flag, engine.Flag},
		{"c3 d4", engine.ToggleFlag, engine.Flag},
		{"c3 c3", engine.Flag, engine.Flag},
		{"c3-c3", engine.Flag, engine.Flag},
		{"c3 sweep", engine.Flag, engine.Flag},
		{"c3 open d4", engine.Flag, engine.Flag},
		{"c3 d4", engine.Open, engine.Open},
		{"c3 d4", engine.OpenOrChord, engine.Open},
	} {
		if moves, err := engine.ParseMoves(c.text, c.action, expertSize); err != nil || moves[0].Action != c.want {
			t.Errorf("%q under action %d gave %#v, %v; want action %d first", c.text, c.action, moves, err, c.want)
		}
	}
	if moves, err := engine.ParseMoves("c3", engine.Sweep, expertSize); err == nil {
		t.Errorf("a sweep as the default verb gave %v", moves)
	}
}

func TestBatchLimit(t *testing.T) {
	whole := engine.Area{Columns: engine.MaxColumns, Rows: engine.MaxRows}.String()
	if moves, err := engine.ParseMoves(whole+" "+whole, engine.Flag, largestSize); len(moves) != engine.MaxBatch {
		t.Errorf("the whole board gave %d moves, %v", len(moves), err)
	}
	for _, text := range []string{whole + " sweep", whole + " flag a1", strings.Repeat("sweep ", engine.MaxBatch+1)} {
		if got := refusal(t, text, largestSize); got.Cause != engine.TooMany {
			t.Errorf("%.20q gave %v", text, &got)
		}
	}
}

func TestParseCell(t *testing.T) {
	for i := range largestSize.Cells() {
		want := largestSize.CellAt(i)
		if got, err := engine.ParseCell(strings.ToLower(want.String())); got != want || err != nil {
			t.Errorf("%v gave %v, %v", want, got, err)
		}
	}
	if got, err := engine.ParseCell("（１６，ａｄ）"); got != (engine.Cell{Column: 29, Row: 15}) || err != nil {
		t.Errorf("full-width AD16 gave %v, %v", got, err)
	}
	for name, want := range map[string]engine.Cause{
		"": engine.NoCells, "ae1": engine.NoSuchColumn, "a25": engine.NoSuchRow, "3 4": engine.TwoNumbers,
		"a1 b2": engine.NotUnderstood, "a1-a1": engine.NotUnderstood, "flag a1": engine.NotUnderstood, "sweep": engine.NotUnderstood,
	} {
		_, err := engine.ParseCell(name)
		if got, ok := errors.AsType[*engine.ParseError](err); !ok || got.Cause != want {
			t.Errorf("%q gave %v; want %v", name, err, want)
		}
	}
}

func BenchmarkParseMoves(b *testing.B) {
	for name, text := range map[string]string{
		"batch":          "flag a1 b2 c3 d4 e5 open f6 g7 h8 i9 j10",
		"longest ranges": strings.Repeat("a1-ad24 ", 750),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := engine.ParseMoves(text, engine.Open, largestSize); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzParseMoves(f *testing.F) {
	for _, text := range []string{
		"c4", "(c,4)", "a1b2c3", "b2:c3", "f 3c o d 4", "flag a1 to b3 sweep open: c2", "插旗Ｃ４，取消标记ｄ５～ｅ６", "🚩🇨4️⃣", "3 4", "fc3", "a1...b2", "\xff",
		"a1 b2 are mines, d4: safe", "把d4标记为雷", "open a1, b2 is a mine",
	} {
		f.Add(text, uint8(0), uint8(28), uint8(14))
	}
	f.Fuzz(func(t *testing.T, text string, verb, columns, rows uint8) {
		size := engine.Size{Columns: 2 + int(columns)%29, Rows: 2 + int(rows)%23}
		action := engine.Action(verb % 4)
		moves, err := engine.ParseMoves(text, action, size)
		if err != nil {
			refused, ok := errors.AsType[*engine.ParseError](err)
			if !ok || moves != nil {
				t.Fatalf("%v, %v; want only a ParseError", moves, err)
			}
			checkRefusal(t, *refused, size)
			return
		}
		if len(moves) == 0 || len(moves) > engine.MaxBatch {
			t.Fatalf("%d moves", len(moves))
		}
		for _, m := range moves {
			if !size.Contains(m.Cell) || len(moves) > 1 && (m.Action == engine.ToggleFlag || m.Action == engine.OpenOrChord) {
				t.Fatalf("%#v among %d moves on %v", m, len(moves), size)
			}
		}
		if again, err := engine.ParseMoves(describe(moves), engine.Chord, size); describe(again) != describe(moves) {
			t.Fatalf("%q read back as %q, %v", describe(moves), describe(again), err)
		}
		if larger, err := engine.ParseMoves(text, action, largestSize); !slices.Equal(larger, moves) && !isRefusal(err, engine.StrayLetter) {
			t.Fatalf("%v, but on the largest board %v, %v", moves, larger, err)
		}
		if c, err := engine.ParseCell(text); err == nil && (len(moves) != 1 || moves[0].Cell != c) {
			t.Fatalf("%v, but ParseCell gave %v", moves, c)
		}
	})
}

func checkRefusal(t *testing.T, got engine.ParseError, size engine.Size) {
	t.Helper()
	if !utf8.ValidString(got.Part) || utf8.RuneCountInString(got.Part) > 24 || strings.ContainsFunc(got.Part, unicode.IsControl) {
		t.Errorf("part %q is not one short line", got.Part)
	}
	if c, err := engine.ParseCell(got.Suggestion); got.Suggestion != "" && (err != nil || !size.Contains(c)) {
		t.Errorf("suggestion %q is not on a %v board", got.Suggestion, size)
	}
}

func TestADashOrColonBetweenAVerbAndItsCellReadsLikeASpace(t *testing.T) {
	for _, pair := range [][2]string{{"flag", "c4"}, {"🚩", "c4"}, {"c4", "🚩"}, {"c4", "flag"}, {"插旗", "c4"}, {"open", "c4 d5"}, {"unflag", "a1-a3"}} {
		plain, err := engine.ParseMoves(pair[0]+" "+pair[1], engine.Open, expertSize)
		if err != nil {
			t.Fatal(err)
		}
		for _, mark := range []string{":", ": ", " : ", "：", "-", " - ", " – ", " — ", " -- "} {
			wantMoves(t, pair[0]+mark+pair[1], describe(plain))
		}
	}
}
