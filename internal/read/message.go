package read

import (
	"regexp"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
)

// Message is Text for a chat message, in which the words around the board are
// skipped. A message that holds nothing like a board gives ErrNoBoard.
func Message(text string) (Position, error) {
	if len(text) > MaxTextBytes {
		return Position{}, errTextTooLong
	}
	lines := plainLines(strings.ReplaceAll(text, "```", "\n```\n"))
	if slices.ContainsFunc(lines, isEmojiRow) {
		return Text(text)
	}
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.ReplaceAll(line, "`", " "))
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	boards := slices.Concat(jsonList.FindAllString(strings.Join(lines, "\n"), -1), slashedBoards(lines), linedBoards(lines))
	boards = slices.DeleteFunc(boards, func(board string) bool { return !strings.ContainsAny(board, unopenedSymbols) })
	switch len(boards) {
	case 0:
		return Position{}, ErrNoBoard
	case 1:
		return Text(boards[0])
	}
	return Position{}, refuse(ErrAmbiguous, "the message holds %d boards", len(boards))
}

const rowSymbol = `[0-9Ff*!Hh#?._xX-]`

var (
	jsonList = regexp.MustCompile(`(?s)\[\s*\[.*?\]\s*\]`)
	// slashedWord allows any symbol after the first row, so that a mistyped one is reported.
	slashedWord = regexp.MustCompile(`^(?:\d+[xX×]\d+/\d+/)?` + rowSymbol + `{2,}(?:/[^/]{2,})+/?$`)
	spacedRows  = regexp.MustCompile(`^(?:` + rowSymbol + ` *){2,}(?:/ *(?:` + rowSymbol + ` *){2,})+$`)
	plainRow    = regexp.MustCompile(`^(?:` + rowSymbol + `|[\s,;|:)+])+$`)
)

// slashedBoards finds the boards that have / between their rows, each with the heading before it.
func slashedBoards(lines []string) (boards []string) {
	before := ""
	for _, line := range lines {
		words := strings.Fields(line)
		if spacedRows.MatchString(line) && !leadingSpec.MatchString(line) {
			words = []string{strings.Join(words, "")}
		}
		for _, word := range words {
			if word = strings.Trim(word, `,;:()"'`); slashedWord.MatchString(word) && !heading.MatchString(word) {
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
	words := strings.Fields(lines[start-1])
	if last := words[len(words)-1]; heading.MatchString(last) {
		return []string{last}
	}
	return rowAmong(words, width, true)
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
