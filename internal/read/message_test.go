package read

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func TestSlashesListsAndTables(t *testing.T) {
	const want = "3x2\n11.\n..."
	for _, text := range []string{
		"11?/???", "1 1 ? / ? ? ?", `[[1,1,"?"],["?","?","?"]]`, "[\n  [1, 1, \"?\"],\n  [\"?\", \"?\", \"?\"]\n]",
		"| 1 | 1 | ? |\n|---|---|---|\n| ? | ? | ? |", "|1|1|?|\n| :-: | --: | :-- |\n|?|?|?|", "11?\n???", want,
	} {
		wantPosition(t, text, noCount, want)
		for _, message := range []string{text, "Am I stuck?\n" + text + "\nThanks!", "help ```\n" + text + "\n``` please"} {
			if p, err := Message(message); err != nil || p.Notation() != want {
				t.Errorf("the message %q gave %v, %v", message, p.Tiles, err)
			}
		}
	}
}

func TestWordsAroundABoardAreSkipped(t *testing.T) {
	for message, want := range map[string]string{
		"where is the safe cell in 11?/???, anyone":      "3x2\n11.\n...",
		"is `11?/???` a guess":                           "3x2\n11.\n...",
		`what of [[1,1,"?"],["?","?","?"]] then`:         "3x2\n11.\n...",
		"try 3x2/1 11?/???":                              "3x2/1\n11.\n...",
		"3x2/1/11?/???":                                  "3x2/1\n11.\n...",
		"stuck here: 001.\n002.\n001. any ideas":         "4x3\n001.\n002.\n001.",
		"look\n4x3/2 Playing.\n001.\n002.\n001.\nthanks": "4x3/2\n001.\n002.\n001.",
		"hm\n2 mines\n  ABCD\n1 001.\n2 002.\n3 001.":    "4x3/2\n001.\n002.\n001.",
		"2 mines left, I think\n001.\n002.\n001.":        "4x3\n001.\n002.\n001.",
		"stuck\n⬛1️⃣⬜\n⬛1️⃣⬜\nhelp":                      "3x2\n01.\n01.",
		"hello": "", "open c4": "", "on 11/12": "", "what?\n???": "", "": "",
	} {
		p, err := Message(message)
		if want == "" && !errors.Is(err, ErrNoBoard) || want != "" && (err != nil || p.Notation() != want) {
			t.Errorf("%q gave %v, %v; want %q", message, p.Tiles, err, want)
		}
	}
}

func TestPunctuationAndWordsOutsideCodeAreNoCells(t *testing.T) {
	const board, fenced = "3x2\n11.\n...", "```\n11.\n...\n```"
	for want, messages := range map[string][]string{
		board: {
			"any ideas ???\n" + fenced, fenced + "\n???", fenced + "\n100 mines in all", fenced + "\nthx",
			"```fix\r\n11.\r\n...\r\n```", "`11?/???`?", "`11.`\n`...`", "`/solve` says\n11.\n...",
			"is this a 50/50?\n11.\n...", "a 50/50?? 11?/???", "what about 11./...?", "I have 11?/???.", "board:11?/???",
			"||11?/???||", "看看11?/???有安全格吗", "看看 11?/???，安全吗", "11?/???。",
		},
		"3x2/1\n11.\n...": {"1 mine\n" + fenced, "it is 3x2/1 " + fenced, "try 3x2/1 `11?/???`", "on 3x2\n```\n3x2/1\n11.\n...\n```"},
		"3x2\n...\n11.":   {"```xxx\n11x\n```"},
	} {
		for _, message := range messages {
			if p, err := Message(message); err != nil || p.Notation() != want {
				t.Errorf("%q gave %v, %v; want %q", message, p.Tiles, err, want)
			}
		}
	}
	for message, want := range map[string]error{
		fenced + "\n" + fenced: ErrAmbiguous, "11?/????": ErrUneven, "11./...1": ErrUneven, "a 50/50?": ErrNoBoard, "``` ```": ErrNoBoard,
	} {
		if _, err := Message(message); !errors.Is(err, want) {
			t.Errorf("%q gave %v; want %v", message, err, want)
		}
	}
}

func TestRefusalsHaveACause(t *testing.T) {
	for message, want := range map[string]error{
		"11?/??":                                 ErrUneven,
		"11?/??? or 12?/???":                     ErrAmbiguous,
		strings.Repeat("1?/", 25):                ErrBoardTooLarge,
		"2x2/4\n1.\n..":                          engine.ErrMineCount,
		strings.Repeat("1?\n", MaxTextBytes/3+1): ErrFileTooLarge,
	} {
		if _, err := Message(message); !errors.Is(err, want) {
			t.Errorf("%.40q gave %v; want %v", message, err, want)
		}
	}
	for message, want := range map[string]string{
		"see\n001.\n002.\n0o1.": "B3", "see\n0o1.\n002.\n001.": "B1", "11?/?@?": "B2", `[[1,-1],["?","?"]]`: "B1",
	} {
		_, err := Message(message)
		if unread, ok := errors.AsType[*CellError](err); !ok || unread.Cell.String() != want {
			t.Errorf("%q gave %v; want the cell %s", message, err, want)
		}
	}
}

func TestCheckTellsAFinishedOrImpossibleGame(t *testing.T) {
	for text, want := range map[string]error{"11?/???": nil, "11/1?": ErrWon, "2x2/1\n11\n1F": ErrWon, "3x2/1 Lost.\n01X\n01.": ErrLost} {
		p, err := Text(text)
		must(t, err)
		if err := p.Check(); !errors.Is(err, want) {
			t.Errorf("%q gave %v; want %v", text, err, want)
		}
	}
	p, err := Text("13/1.")
	must(t, err)
	if _, ok := errors.AsType[*solver.ImpossibleError](p.Check()); !ok {
		t.Errorf("a 3 with one neighbour gave %v", p.Check())
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"3x2/1\n11.\n...", "see 11?/???", "1 mine ```go\n1./..?```", `[[1,"?"],[1,"F"]]`, "|1|?|\n|--|--|\n|1|?|", "⬛1️⃣⬜\n⬛1️⃣||💣||"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (Position, error){Text, Message} {
			if p, err := parse(text); err == nil {
				must(t, p.Validate())
			}
		}
	})
}

func TestBoldIsNoMineAndABlankLinePartsBoards(t *testing.T) {
	for _, text := range []string{"is **11?/???** stuck", "11?\n\n???"} {
		if p, err := Message(text); err != nil || !slices.Equal(p.Lines(), []string{"11.", "..."}) {
			t.Errorf("%q gave %v, %v", text, p.Lines(), err)
		}
	}
	if _, err := Message("11?\n???\n\n???\n?11"); !errors.Is(err, ErrAmbiguous) {
		t.Errorf("two boards gave %v", err)
	}
}
