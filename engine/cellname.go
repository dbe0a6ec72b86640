package engine

import (
	"strconv"
	"strings"
)

// ParseCell reads one cell's name in any form that ParseMoves accepts. It
// refuses, with a *ParseError, a cell that not even the largest board has.
func ParseCell(name string) (Cell, error) {
	largest := Size{MaxColumns, MaxRows}
	t, err := readCells(name, largest)
	switch {
	case err != nil:
		return Cell{}, err
	case len(t.tokens) > 1 || t.tokens[0].kind != cellToken:
		return Cell{}, refuse(NotUnderstood, t.text)
	}
	return t.tokens[0].cell(largest)
}

// readCells scans typed text and pairs its columns and rows, which leaves at
// least one token, and only cells, verbs, links and words for "or".
func readCells(typed string, size Size) (moveText, error) {
	t, err := scan(typed)
	if err != nil {
		return moveText{}, err
	}
	if len(t.tokens) == 0 {
		return moveText{}, refuse(NoCells, "")
	}
	if t, err = t.pairTouching(); err != nil {
		return moveText{}, err
	}
	if t, err = t.pairApart(size); err != nil {
		return moveText{}, err
	}
	return t.withoutVerbLinks(), nil
}

// withoutVerbLinks reads a dash or a colon between a verb and a cell as a space: "flag - c4", "c4: 🚩".
func (t moveText) withoutVerbLinks() moveText {
	plain := moveText{text: t.text}
	for i := 0; i < len(t.tokens); i++ {
		next, before, after := t.at(i), t.at(i-1).kind, t.at(i+1).kind
		// In "a1-flag b2" the verb could belong to either cell, so the dash stays and the text is refused.
		joinsVerb := before == verbToken && after == cellToken || before == cellToken && after == verbToken && t.at(i+2).kind != cellToken
		if next.kind == linkToken && joinsVerb && strings.Trim(t.span(i, i), "-:") == "" {
			i++
			gapBefore := max(spaceGap, next.before, t.at(i).before)
			next = t.at(i)
			next.before = gapBefore
		}
		plain.tokens = append(plain.tokens, next)
	}
	return plain
}

func (t token) isHalf() bool { return t.kind == columnToken || t.kind == rowToken }

// pairTouching makes cells of halves typed with nothing between them: "a1b2".
func (t moveText) pairTouching() (moveText, error) {
	paired := moveText{text: t.text}
	for first := 0; first < len(t.tokens); {
		end := first + 1
		for t.at(first).isHalf() && t.at(end).isHalf() && t.at(end).before == noGap {
			end++
		}
		switch count := end - first; {
		case count == 1:
			paired.tokens = append(paired.tokens, t.at(first))
		case count%2 == 1:
			return moveText{}, refuse(Ambiguous, t.span(first, end-1))
		default:
			for i := first; i < end; i += 2 {
				paired.tokens = append(paired.tokens, t.pair(i, i+1))
			}
		}
		first = end
	}
	return paired, nil
}

// pairApart makes cells of the remaining halves ("c 4", "c-4"), and verbs of
// the letters that stand for them.
func (t moveText) pairApart(size Size) (moveText, error) {
	paired := moveText{text: t.text}
	for i := 0; i < len(t.tokens); i++ {
		next, partner := t.at(i), i+1
		if t.at(partner).kind == linkToken && strings.Trim(t.span(partner, partner), "-:") == "" {
			partner++
		}
		switch other := t.at(partner); {
		case !next.isHalf():
		case other.isHalf() && other.kind != next.kind:
			next, i = t.pair(i, partner), partner
		case other.kind == rowToken:
			return moveText{}, t.twoNumbers(i, partner, size)
		default:
			action, ok := shortVerbs[strings.ToLower(t.span(i, i))]
			if !ok || other.kind != cellToken && other.kind != columnToken {
				return moveText{}, refuse(NotUnderstood, wordAround(t.text, next.start))
			}
			// "c-e3" and "c, e3" may share the row, and in "f 3 c d4" either letter may be the verb.
			mayShareRow := other.before == listGap || partner > i+1 && t.text[next.end:other.start] != ": "
			mayJoinLastCell := next.before != listGap && paired.at(len(paired.tokens)-1).joint != ""
			if mayShareRow || mayJoinLastCell {
				return moveText{}, refuse(Ambiguous, t.span(i, partner))
			}
			next.kind, next.action, next.isLetter, i = verbToken, action, true, partner-1
		}
		paired.tokens = append(paired.tokens, next)
	}
	return paired, nil
}

func (t moveText) pair(first, second int) token {
	cell := t.at(first)
	cell.column, cell.row = t.span(first, first), t.span(second, second)
	if cell.kind == rowToken {
		cell.column, cell.row = cell.row, cell.column
	}
	cell.column, cell.joint = strings.ToUpper(cell.column), t.text[cell.end:t.at(second).start]
	cell.kind, cell.end = cellToken, t.at(second).end
	return cell
}

func (t moveText) twoNumbers(first, second int, size Size) error {
	err := refuse(TwoNumbers, t.span(first, second))
	a, b := fromZero(t.span(first, first)), fromZero(t.span(second, second))
	for _, c := range []Cell{{a, b}, {b, a}} {
		if size.Contains(c) {
			err.Suggestion = c.String()
			break
		}
	}
	return err
}

// cell finds a cell token on the board.
func (t token) cell(size Size) (Cell, error) {
	c := Cell{columnNumber(t.column), fromZero(t.row)}
	switch {
	case size.Contains(c):
		return c, nil
	case c.Column < size.Columns:
		return Cell{}, refuse(NoSuchRow, t.column+t.row)
	}
	err := refuse(NoSuchColumn, t.column+t.row)
	if meant := (Cell{columnNumber(t.column[1:]), c.Row}); t.column[0] == 'F' && size.Contains(meant) {
		err.Suggestion = meant.String()
	}
	return Cell{}, err
}

// columnNumber is the inverse of ColumnName.
func columnNumber(letters string) int {
	column := -1
	for _, letter := range letters {
		column = (column+1)*26 + int(letter-'A')
	}
	return column
}

// fromZero turns digits that count from one into an index, or -1 if they overflow.
func fromZero(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return -1
	}
	return n - 1
}
