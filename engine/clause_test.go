package engine_test

import (
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// each splits a list of texts that is written with " ¶ " between them.
func each(texts string) []string { return strings.Split(texts, " ¶ ") }

func TestPlainSpeechIsRead(t *testing.T) {
	for want, texts := range map[string]string{
		"flag D4": "d4 🚩 ¶ d4🚩 ¶ d4 flag ¶ 💣 d4 ¶ 💣d4 ¶ d4 💣 ¶ d4 is a mine ¶ D4 IS A MINE! ¶ d4 is mine ¶ d4's a bomb ¶ d4 is a 💣 ¶ " +
			"d4 must be a mine ¶ d4 is definitely a mine. ¶ d4 has a mine ¶ d4 mine ¶ d4: mine ¶ d4 - mine ¶ d4 = mine ¶ d4 -> 🚩 ¶ mine d4 ¶ " +
			"mine at d4 ¶ mines: d4 ¶ there's a mine on d4 ¶ put a flag on d4 ¶ flag on d4 ¶ mark d4 as a mine ¶ please flag d4, thanks ¶ " +
			"d4是雷 ¶ d4 是地雷。 ¶ d4有雷 ¶ d4肯定是雷 ¶ d4是个雷 ¶ d4雷 ¶ 雷在d4 ¶ d4插旗 ¶ 在d4插旗 ¶ 给d4插旗 ¶ 把d4标记为雷 ¶ 标记d4为雷 ¶ 请标记一下d4",
		"open D4": "d4 is safe ¶ d4 is safe to open ¶ d4 is clear ¶ d4 safe ¶ safe: d4 ¶ d4 open ¶ d4 ⛏️ ¶ open d4 please ¶ pls open d4 ¶ " +
			"d4 please ¶ click on d4 ¶ tap d4 now ¶ open d4, thank you ¶ d4安全 ¶ d4是安全的 ¶ d4可以开 ¶ 请打开d4 ¶ 帮我开一下d4 ¶ 把d4打开 ¶ 开d4吧 ¶ 点d4，谢谢",
		"unflag C3": "un-flag c3 ¶ un flag c3 ¶ Un–mark c3 ¶ deflag c3 ¶ c3 unflag ¶ remove flag c3 ¶ remove the flag from c3 ¶ clear flag on c3 ¶ " +
			"take the flag off c3 ¶ c3拔旗 ¶ c3取消标记",
		"flag A1 B2": "a1 b2 🚩 ¶ a1 🚩 b2 🚩 ¶ a1🚩b2🚩 ¶ a1 and b2 are mines ¶ a1, b2 are both mines ¶ a1 is a mine, b2 is a mine ¶ a1和b2都是雷 ¶ a1 flag, b2 flag",
		"flag A1; open B2": "a1 is a mine, b2 is safe ¶ a1 is a mine and b2 is safe ¶ a1 🚩 b2 ⛏ ¶ a1 mine b2 safe ¶ a1: mine\nb2: safe ¶ " +
			"mines: a1 safe: b2 ¶ flag a1, b2 is safe ¶ a1 is a mine, open b2 ¶ a1是雷，b2安全 ¶ a1插旗b2打开 ¶ /flag a1 /open b2",
		"open A1; flag B2": "open a1, b2 is a mine ¶ a1, 💣 b2",
		"flag A1 A2 A3":    "a1-a3 are mines ¶ a1到a3都是雷",
		"flag A1; sweep":   "a1 🚩 sweep ¶ a1 is a mine, sweep",
	} {
		for _, text := range each(texts) {
			wantMoves(t, text, want)
		}
	}
}

func TestStatementsNeverToggleOrChord(t *testing.T) {
	for want, texts := range map[engine.Action]string{
		engine.Flag:       "d4 is a mine ¶ d4 🚩 ¶ 💣 d4 ¶ d4是雷 ¶ mark d4 as a mine ¶ put a flag on d4",
		engine.Open:       "d4 is safe ¶ d4安全",
		engine.ToggleFlag: "flag d4 please",
	} {
		for _, text := range each(texts) {
			for _, usual := range []engine.Action{engine.Open, engine.Flag, engine.Chord} {
				if want == engine.Open && usual == engine.Flag {
					continue // that has two readings, and is refused
				}
				if moves, err := engine.ParseMoves(text, usual, expertSize); err != nil || len(moves) != 1 || moves[0].Action != want {
					t.Errorf("%q under action %d gave %#v, %v; want action %d", text, usual, moves, err, want)
				}
			}
		}
	}
}

func TestQuestionsDenialsAndWarningsPlayNothing(t *testing.T) {
	for _, text := range each("d4? ¶ d4 is safe? ¶ d4 safe?! ¶ is d4 safe ¶ is d4 a mine ¶ d4 is safe, right ¶ d4 is safe ❓ ¶ d4 🤔 ¶ can you open d4 ¶ " +
		"should i open d4 ¶ safe to open d4 ¶ avoid a1 ¶ d4 is not safe ¶ d4 isn't safe ¶ d4 is unsafe ¶ d4 not safe ¶ d4 is not a mine ¶ d4 is no mine ¶ " +
		"no mine at d4 ¶ no d4 ¶ d4 no ¶ d4 no thanks ¶ never open d4 ¶ do not open d4 ¶ dont open d4 please ¶ please don't open d4 ¶ d4 is safe... not ¶ " +
		"d4 is probably safe ¶ d4 might be a mine ¶ maybe d4 ¶ i think d4 is safe ¶ if d4 is safe open e5 ¶ d4 was a mine ¶ d4 is open ¶ d4 is a 3 ¶ " +
		"d4 is 50% safe ¶ d4 is safer ¶ d4 has 2 mines ¶ d4 is next to a mine ¶ mine near d4 ¶ all but d4 are safe ¶ open a1-c3 except b2 ¶ ~~d4~~ ¶ " +
		"mark d4 as safe ¶ mark d4 safe ¶ open d4 as a mine ¶ open d4 is a mine ¶ open d4 💣 ¶ open a1 b2 🚩 c3 🚩 ¶ open a1 b2🚩 c3 ¶ d4 💥 ¶ d4 ❌ ¶ 🚫 d4 ¶ ⚠️ d4 ¶ " +
		"at d4 ¶ d4 on e5 ¶ d4 != mine ¶ d4 is a mine, e5 ¶ a1 🚩 b2 ¶ a1🚩b2 ¶ a1 💣 b2 ¶ a1 mine at b2 ¶ a1, b2 is a mine ¶ a1\nb2 🚩 ¶ a1 flag b2 open ¶ " +
		"不要开 d4 ¶ 别开d4 ¶ d4别点 ¶ d4不安全 ¶ d4不是雷 ¶ d4没有雷 ¶ d4是雷吗 ¶ d4安全吗 ¶ d4安全吧 ¶ d4是雷吧 ¶ d4是不是雷 ¶ d4有没有雷 ¶ d4可以开吗 ¶ d4不可以开 ¶ " +
		"d4可能是雷 ¶ d4应该安全 ¶ 小心d4 ¶ d4危险 ¶ 避开d4 ¶ d4开了 ¶ d4旁边有雷 ¶ 在d4 ¶ a1雷在b2 ¶ a1插旗b2 ¶ 请勿打开d4 ¶ d4呢") {
		for _, usual := range []engine.Action{engine.Open, engine.Flag} {
			if moves, err := engine.ParseMoves(text, usual, expertSize); err == nil {
				t.Errorf("%q under action %d gave %q", text, usual, describe(moves))
			}
		}
	}
}

func TestSecondReadingsAreRefusedWithTheirCause(t *testing.T) {
	for _, test := range []struct {
		usual engine.Action
		cause engine.Cause
		texts string
	}{
		{engine.Open, engine.Alternatives, `a1/b1 ¶ a1|b1 ¶ a1 / b1 ¶ a1\b1 ¶ a1||b1 ¶ a1／b1 ¶ a1｜b1 ¶ a1丨b1 ¶ c3 a1/b1 ¶ flag a1/b1 ¶ a1/flag b1 ¶ ` +
			"a1 (b1) ¶ a1 > b1 ¶ a1 or b1 ¶ either a1 or b1 ¶ a1 and/or b1 ¶ a1 vs b1 ¶ a1或b1 ¶ a1还是b1 ¶ a1 or b1 is a mine ¶ a1/b1 are safe"},
		{engine.Flag, engine.StrayLetter, "o p6 ¶ o a6 ¶ a1 o b6 ¶ c d4 ¶ a1, c d4 ¶ O P 6"},
		{engine.Chord, engine.StrayLetter, "o a6"},
		{engine.Open, engine.StrayLetter, "o p6 ¶ o i6 ¶ flag o6 o a6 ¶ a1 o b6 ¶ unflag a1 c d4"},
		{engine.Open, engine.OpenedAndFlagged, "a1-c3 flag b2 ¶ a1-c3 are safe, b2 is a mine ¶ d4 is safe, d4 is a mine"},
		{engine.Flag, engine.Ambiguous, "a1, b2 open ¶ a1 b2 safe ¶ d4 is safe ¶ d4安全 ¶ d4 open ¶ d4 ⛏️ ¶ a1-a3 are safe"},
		{engine.Open, engine.NotUnderstood, "mine ¶ safe ¶ or ¶ 雷 ¶ is a mine"},
	} {
		for _, text := range each(test.texts) {
			if moves, err := engine.ParseMoves(text, test.usual, expertSize); !isRefusal(err, test.cause) {
				t.Errorf("%q under action %d gave %q, %v; want %v", text, test.usual, describe(moves), err, test.cause)
			}
		}
	}
	if _, err := engine.ParseMoves("o i6", engine.Open, engine.Beginner.Spec().Size); err != nil {
		t.Errorf("a board with no column O gave %v", err)
	}
}
