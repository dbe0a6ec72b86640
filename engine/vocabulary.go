package engine

import (
	"strings"
	"unicode"
)

// The words of move text, in lower case. None may be a column's name.
var (
	verbWords = map[Action]string{
		Open:   "open dig reveal uncover click tap ⛏ 打开 挖开 翻开 点开 揭开 开 挖 点 点击 點 點擊 打開 挖開 翻開 點開 開",
		Flag:   "flag mark 🚩 ⛳ 插旗 标记 标旗 标雷 插旗子 旗子 旗 标 標記 標",
		Unflag: "unflag unmark 拔旗 撤旗 去旗 拔掉旗子 去掉旗子 移除旗子 移除标记 取消标记 取消插旗 取消旗子 取消旗 取消標記",
		Chord:  "chord 双击 连开 快开 雙擊 連開",
		Sweep:  "sweep 🧹 清扫 扫 清掃 掃",
	}
	// nounWords say what a cell is, on either side of it.
	nounWords = map[Action]string{
		Open: "safe 安全",
		Flag: "mine mines bomb bombs 💣 雷 地雷 炸弹 炸彈",
	}
	orWords          = "or either vs versus xor 或 或者 或是 还是 還是 要么 要麼"
	politeWords      = "please pls plz thanks thx now 请 請 麻烦 麻煩 帮我 幫我 一下 谢谢 謝謝 " + softener
	prepositionWords = "at on in 在 把 给 給"
	foreignWords     = "扫雷 掃雷 挖雷"
	rangeWords       = "to through thru 到 至"
	// A slash command pasted as text reads "/open cells:c4".
	listWords = "and then cell cells 和 与 及 再 然后 與 然後"
)

// softener makes a command gentle, but turns a statement into a question.
const softener = "吧"

// orMarks join a cell's halves in "c/4", but between cells they offer a choice.
const orMarks = `/\|∕⁄¦丨│`

// asideMarks, alone between two cells, make one a second choice: "a1 (b1)", "a1 > b1".
var asideMarks = []string{"(", "<", ">"}

// shortVerbs are columns too, so they are verbs only where no row goes with them.
var shortVerbs = map[string]Action{"o": Open, "f": Flag, "u": Unflag, "c": Chord}

var vocabulary, longestWord = func() (map[string]token, int) {
	words, longest := map[string]token{}, 0
	add := func(list string, shared token) {
		for word := range strings.FieldsSeq(list) {
			meaning := shared
			if meaning.kind == verbToken && !isLetter(rune(word[0])) {
				meaning.place = eitherSide
			}
			words[word], longest = meaning, max(longest, len(word))
		}
	}
	for action, list := range verbWords {
		add(list, token{kind: verbToken, action: action})
	}
	for action, list := range nounWords {
		add(list, statement(action, eitherSide))
	}
	add(orWords, token{kind: orToken})
	add(politeWords, token{kind: politeToken})
	add(prepositionWords, token{kind: prepositionToken})
	add(foreignWords, token{kind: foreignToken})
	add(rangeWords, token{kind: linkToken})
	add(listWords, token{kind: listToken})
	return words, longest
}()

// gap is how firmly two tokens are kept apart.
type gap uint8

const (
	noGap    gap = iota
	spaceGap     // a space, bracket or quotation mark
	listGap      // a comma, a new line or the like
)

// gapOf leaves out "?" on purpose: "c4?" asks about a cell and must not open it.
func gapOf(r rune) gap {
	switch {
	case strings.ContainsRune(",;.&+!_\n\r、。､｡·・•‧"+orMarks, r):
		return listGap
	case unicode.IsSpace(r), strings.ContainsRune("\"'`´<>", r), unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf):
		return spaceGap
	}
	return noGap
}

// moveRune is plainRune, and also reads the letter emoji.
func moveRune(r rune) rune {
	switch {
	case r >= '🇦' && r <= '🇿':
		return r - '🇦' + 'A'
	case r >= '🅰' && r <= '🆉':
		return r - '🅰' + 'A'
	}
	return plainRune(r)
}
