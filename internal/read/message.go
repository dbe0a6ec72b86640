package read

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/minesweeper/minesweeper/engine"
)

// Message is Text for a chat message, in which the words around the board are
// skipped. A message that holds nothing like a board gives ErrNoBoard.
func Message(text string) (Position, error) {
	if len(text) > MaxTextBytes {
		return Position{}, errTextTooLong
	}
	if slices.ContainsFunc(messageLines(text), isEmojiRow) {
		return Text(text)
	}
	boards := boardsInCode(text)
	if len(boards) == 0 {
		boards = boardsInWords(text)
	}
	switch len(boards) {
	case 0:
		return Position{}, ErrNoBoard
	case 1:
		return Text(boards[0])
	}
	return Position{}, refuse(ErrAmbiguous, "the message holds %d boards", len(boards))
}

// messageLines gives the lines that are not blank, without the marks of code.
func messageLines(text string) []string {
	lines := plainLines(strings.ReplaceAll(text, "```", "\n```\n"))
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.ReplaceAll(line, "`", " "))
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func boardsIn(lines []string) []string {
	boards := slices.Concat(jsonList.FindAllString(strings.Join(lines, "\n"), -1), slashedBoards(lines), linedBoards(lines))
	return slices.DeleteFunc(boards, func(board string) bool { return !strings.ContainsAny(board, unopenedSymbols) })
}

// boardsInWords joins rows across blank lines, as in a double-spaced board, unless those part two boards.
func boardsInWords(text string) (boards []string) {
	for _, paragraph := range blankLine.Split(text, -1) {
		boards = append(boards, boardsIn(messageLines(paragraph))...)
	}
	if len(boards) > 1 {
		return boards
	}
	return boardsIn(messageLines(text))
}

// boardsInCode finds the boards that are marked as code. Nothing outside the marks can be a row, but a heading may come before them.
func boardsInCode(text string) (boards []string) {
	end := 0
	for _, span := range codeSpan.FindAllStringIndex(text, -1) {
		before, code := messageLines(text[end:span[0]]), text[span[0]:span[1]]
		lines := messageLines(code)
		if fenceLanguage.MatchString(code) && !plainRow.MatchString(lines[0]) {
			lines = lines[1:]
		}
		if len(lines) > 0 && !heading.MatchString(lines[0]) {
			lines = slices.Concat(headingAbove(before), lines)
		}
		boards, end = append(boards, boardsIn(lines)...), span[1]
	}
	return boards
}

const rowSymbol = `[0-9Ff*!Hh#?._xX-]`

var (
	blankLine     = regexp.MustCompile(`\n\s*\n`)
	boldBoard     = regexp.MustCompile(`^\*\*([^*]+/[^*]+)\*\*$`)
	codeSpan      = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	fenceLanguage = regexp.MustCompile("^```[a-z]+\r?\n")
	jsonList      = regexp.MustCompile(`(?s)\[\s*\[.*?\]\s*\]`)
	// slashedWord allows any symbol after the first row, so that a mistyped one is reported.
	slashedWord = regexp.MustCompile(`^(?:\d+[xX×]\d+/\d+/)?` + rowSymbol + `{2,}(?:/[^/]{2,})+/?$`)
	spacedRows  = regexp.MustCompile(`^(?:` + rowSymbol + ` *){2,}(?:/ *(?:` + rowSymbol + ` *){2,})+$`)
	plainRow    = regexp.MustCompile(`^(?:` + rowSymbol + `|[\s,;|:)+])+$`)
)

// slashedBoards finds the boards that have / between their rows, each with the heading before it.
func slashedBoards(lines []string) (boards []string) {
	before := ""
	for _, line := range lines {
		words := strings.FieldsFunc(line, partsWords)
		if spacedRows.MatchString(line) && !leadingSpec.MatchString(line) {
			words = []string{strings.Join(words, "")}
		}
		for _, word := range words {
			if word = withoutPunctuation(word); slashedWord.MatchString(word) && !heading.MatchString(word) {
				if heading.MatchString(before) {
					word = before + "\n" + word
				}
				boards = append(boards, word)
			}
			before = word
		}
	}
	return boards
}

// partsWords includes Chinese, which has no spaces.
func partsWords(r rune) bool { return unicode.IsSpace(r) || r == ':' || unicode.Is(unicode.Han, r) }

// withoutPunctuation drops the marks around a word, as in "a 50/50?". Those that could be
// cells go only if they make the last row too long, and are used for no other cell.
func withoutPunctuation(word string) string {
	word = boldBoard.ReplaceAllString(strings.Trim(word, `,;()"'|。、“”`), "$1")
	rows := strings.Split(word, "/")
	if len(rows) < 2 || len(rows[len(rows)-1]) <= len(rows[len(rows)-2]) {
		return word
	}
	row, last := rows[len(rows)-2], rows[len(rows)-1]
	marks := last[len(row):]
	cells := strings.TrimSuffix(word, marks)
	if strings.Trim(marks, ".?!") != "" || strings.ContainsAny(cells, marks) {
		return word
	}
	return cells
}

// linedBoards finds the runs of lines that are rows.
func linedBoards(lines []string) (boards []string) {
	for start := 0; start < len(lines); start++ {
		if !plainRow.MatchString(lines[start]) {
			continue
		}
		width, end := len(symbolsOf(lines[start])), start+1
		for end < len(lines) && (plainRow.MatchString(lines[end]) || isMistypedRow(lines[end], width)) {
			width, end = len(symbolsOf(lines[end])), end+1
		}
		rows := slices.Concat(linesAbove(lines[:start], len(symbolsOf(lines[start]))), lines[start:end])
		if end < len(lines) {
			rows = append(rows, rowAmong(strings.Fields(lines[end]), width, false)...)
		}
		if len(rows) >= engine.MinSide && width >= engine.MinSide {
			boards = append(boards, strings.Join(rows, "\n"))
		}
		start = end
	}
	return boards
}

// isMistypedRow keeps a row with a slip in it from passing for words, which would shorten the board.
func isMistypedRow(line string, width int) bool {
	symbols := symbolsOf(line)
	strays := len(slices.DeleteFunc(slices.Clone(symbols), func(r rune) bool { return strings.ContainsRune(cellSymbols, r) }))
	return 2*strays < len(symbols) && max(len(symbols)-width, width-len(symbols)) <= 1
}

// linesAbove gives what belongs to a board of the lines before it: a heading, labels, or a first row that follows words.
func linesAbove(lines []string, width int) []string {
	start := len(lines)
	for ; start > 0; start-- {
		line := lines[start-1]
		if heading.MatchString(line) || totalAlone.MatchString(line) {
			return lines[start-1:]
		}
		if _, isLabels := columnLabels(line, len(symbolsOf(line))); !isLabels && !isMistypedRow(line, width) {
			break
		}
	}
	if start == 0 || start < len(lines) {
		return lines[start:]
	}
	if found := headingAbove(lines); found != nil {
		return found
	}
	return rowAmong(strings.Fields(lines[start-1]), width, true)
}

// headingAbove gives the heading, if any, that is the last of some lines or ends it.
func headingAbove(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	line := lines[len(lines)-1]
	if heading.MatchString(line) || totalAlone.MatchString(line) {
		return []string{line}
	}
	words := strings.Fields(line)
	if last := words[len(words)-1]; heading.MatchString(last) {
		return []string{last}
	}
	return nil
}

// rowAmong gives the row of that width, if any, with which some words start or end.
func rowAmong(words []string, width int, atEnd bool) []string {
	for count := 1; count <= min(width, len(words)); count++ {
		part := words[:count]
		if atEnd {
			part = words[len(words)-count:]
		}
		if row := strings.Join(part, " "); plainRow.MatchString(row) && len(symbolsOf(row)) == width {
			return []string{row}
		}
	}
	return nil
}
