package engine

import (
	"strings"
	"unicode"
)

// The words of move text, in lower case. None may be a column's name.
var (
	verbWords = map[Action]string{
		Open:   "open dig reveal ⛏ 打开 挖开 翻开 点开 揭开 开 挖 打開 挖開 翻開 點開 開",
		Flag:   "flag mark 🚩 ⛳ 插旗 标记 标旗 标雷 旗 標記",
		Unflag: "unflag unmark 拔旗 撤旗 取消标记 取消插旗 取消旗子 取消旗 取消標記",
		Chord:  "chord 双击 连开 快开 雙擊 連開",
		Sweep:  "sweep 🧹 清扫 扫 清掃 掃",
	}
	rangeWords = "to through thru 到 至"
	// A slash command pasted as text reads "/open cells:c4".
	listWords = "and then cell cells 和 与 及 再 然后 與 然後"
)

// shortVerbs are columns too, so they are verbs only where no row goes with them.
var shortVerbs = map[string]Action{"o": Open, "f": Flag, "u": Unflag, "c": Chord}

var vocabulary, longestWord = func() (map[string]token, int) {
	words, longest := map[string]token{}, 0
	add := func(list string, meaning token) {
		for word := range strings.FieldsSeq(list) {
			words[word], longest = meaning, max(longest, len(word))
		}
	}
	for action, list := range verbWords {
		add(list, token{kind: verbToken, action: action})
	}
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
	case strings.ContainsRune(",;./\\|&+!_\n\r、。､｡·・•‧", r):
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
