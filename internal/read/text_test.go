package read

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantPosition(t *testing.T, text string, mines int, want string) {
	t.Helper()
	if v, err := parseText(text, mines); err != nil || v.Notation() != want {
		t.Errorf("%q gave %v, %v; want %q", text, v.Tiles, err, want)
	}
}

func TestReferenceNotations(t *testing.T) {
	checked := 0
	for line := range bytes.Lines(reference.File(t, "pasted.jsonl")) {
		var sample struct{ Raw, Clean string }
		must(t, json.Unmarshal(line, &sample))
		wantPosition(t, sample.Raw, noCount, sample.Clean)
		checked++
	}
	if checked == 0 {
		t.Error("the file held no case")
	}
}

func TestOtherNotations(t *testing.T) {
	const want = "3x3/2\n01.\n02.\n01."
	for _, text := range []string{
		"3x3x2\n01H\n02h\n01H", "3x3/2\n.1x\n.2x\n.1x", "3x3/2\n.1X\n.2X\n.1X", "3x3/2\n01X\n02X\n01X", "3x3/2\n-1#\n-2#\n-1#",
		"3x3/2\n01_\n02_\n01_", "3x3/2\n01?\n02.\n01.", "3x3/2,,\n0,1,.\n0,2,.\n0,1,.", "3x3/2\n|0|1|#|\n|0|2|#|\n|0|1|#|",
		"> 3x3/2\n> 01.\n> 02.\n> 01.", "３ｘ３／２\n０１．\n０２．\n０１．", "```text\n3x3/2\n\x1b[1m01.\n02.\n01.```",
		"Good luck! 💣 2\n⬜1️⃣||💣||\n⬜2️⃣|| 2️⃣ ||\n⬜1️⃣||💥||",
		"💣 2 left · 🚩 0\n-# 3×3, 2 mines\n:stop_button: :regional_indicator_a::regional_indicator_b::regional_indicator_c:\n" +
			":one: :black_large_square::one::white_large_square:\n:two: :brown_square::two::yellow_square:\n:three: :black_large_square::one::no_entry:",
		"3×3，2 颗雷\n1️⃣ ⬛1️⃣⬜\n2️⃣ ⬛2️⃣⬜\n3️⃣ ⬛1️⃣⬜",
	} {
		wantPosition(t, text, noCount, want)
		wantPosition(t, text, 2, want)
	}
	for _, text := range []string{"01.\n02.\n01.", "3x3\n01#\n02#\n01#", "⬛ 1️⃣ ⬜\n⬛ 2️⃣ ⬜\n⬛ 1️⃣ ⬜"} {
		wantPosition(t, text, 2, want)
	}
	wantPosition(t, "3x3/2\n.1*\n.2x\n.1x", noCount, "3x3/2\n01*\n02.\n01.")
	wantPosition(t, "3x3/1\n_1.\n_11\n___", noCount, "3x3/1\n01.\n011\n000")
	wantPosition(t, "1x1\n111", 1, "3x2/1\n1.1\n111")
	wantPosition(t, "3x3/1 Lost.\n.1X\n.11\n...", noCount, "3x3/1\n.1X\n.11\n...")
}

func TestDoubtfulTextIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"3x3/1\n.1X\n.11\n...": `two readings: one with "." as covered and "X" as the mine that exploded, and one with "." as 0 and "X" as covered`,
		"3x3/2\n01#\n02.\n01#": `two readings: either "." or "#"`,
		"3x2/1\n_1.\n_1.":      "two readings",
		"3x3/2\n.1x\n.4x\n.1x": `with "." as 0 and "x" as covered: impossible position`,
		"3x2/1\n0,,1\n0,1,.":   `line 2: B1 is ','`,
		"01.\n02":              "line 2: row 2 has 2 cells, but the first row has 3",
		"3x3/2\n01.":           "promises 3 rows, but 1 follow",
		"2x2/1\n..\n..\n..":    "line 4: the first line promises 2 rows, but more follow",
		"⬛1️⃣⬜ look here\n⬛1️⃣⬜\n⬛1️⃣⬜": `line 1: D1 is "l"`,
		"⬜🍕\n⬜⬜\n⬜⬜":                    `line 1: B1 is "🍕"`,
		"0x0/1":                         "board size out of range",
		"⬛1️⃣⬜\n⬛1️⃣🍕":                  `line 2: C2 is "🍕"`,
		"⬜⬜\n⬜⬜\nand\n⬜⬜\n⬜⬜":           "line 4: a second board",
		"9×9, 10 mines\n⬜⬜\n⬜⬜":         "says 9x9, but its emoji make 2x2",
		"||💣||||:cat:||\n1️⃣1️⃣":        `B1 is "||:cat:||"`,
	} {
		if _, err := parseText(text, noCount); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %q", text, err, want)
		}
	}
}

func TestTheNotationIsChosenFromTheWholeText(t *testing.T) {
	const want = "5x4/3\n001..\n001..\n112..\n....."
	for _, text := range []string{
		"5x4x3\n001xx\n001xx\n112xx\nxxxxx",
		"3\n001..\n001..\n112..\n.....",
		"Mines: 3\n001HH\n001HH\n112HH\nHHHHH",
		"3 mines\n  1 2 3 4 5\n1 0 0 1 . .\n2 0 0 1 . .\n3 1 1 2 . .\n4 . . . . .",
		"5x4/3\n   01234\n  +-----\n0 |001..\n1 |001..\n2 |112..\n3 |.....",
		"5x4x3\n  ABCDE\n1 001xx\n2 001xx\n3 112xx\n4 xxxxx",
		"5x4/3\n,A,B,C,D,E\n1,0,0,1,.,.\n2,0,0,1,.,.\n3,1,1,2,.,.\n4,.,.,.,.,.",
		"5x4/3\n12345\n001..\n001..\n112..\n.....",
		"3\n1: 001..\n2: 001..\n3: 112..\n4: .....",
	} {
		wantPosition(t, text, noCount, want)
	}
	for _, covered := range []string{"H", "x", "X", "."} {
		text := "5x4/3\n" + strings.ReplaceAll("001!.\n001..\n112..\n.....", ".", covered)
		wantPosition(t, text, noCount, "5x4/3\n001F.\n001..\n112..\n.....")
	}
	wantPosition(t, "3x3/1\n01*\n011\n00!", noCount, "3x3/1\n01*\n011\n00!")
	wantPosition(t, "3x3/4\n1 . .\n2 . .\n3 . .", noCount, "3x3/4\n1..\n2..\n3..")
	for _, text := range []string{"4\n1 . .\n2 . .\n3 . .", "5x4/3\n001!F\n001..\n112..\n....."} {
		if _, err := parseText(text, noCount); err == nil || !strings.Contains(err.Error(), "two readings") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
