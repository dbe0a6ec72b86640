package engine

import (
	"regexp"
	"slices"
	"strings"
)

// A clause is one action, and the tokens that name its cells.
type clause struct {
	action     Action
	first, end int
	// isCommand is false for a statement, and for a verb that follows its
	// cells. Those say how a cell should end up, so they never toggle.
	isCommand bool
}

// clauses decides which verb each cell belongs to. The cells before any verb
// take the usual action.
func (t moveText) clauses(usual Action) ([]clause, error) {
	if err := t.refuseAlternatives(); err != nil {
		return nil, err
	}
	r := clauseReader{moveText: t, usual: usual}
	for r.next < len(t.tokens) {
		if err := r.read(); err != nil {
			return nil, err
		}
	}
	return r.found, nil
}

// refuseAlternatives refuses "a1/b1" and "a1 or b1", but not the slash of a pasted command.
func (t moveText) refuseAlternatives() error {
	firstCell := slices.IndexFunc(t.tokens, func(next token) bool { return next.kind == cellToken })
	for i, next := range t.tokens {
		between := t.textBefore(i)
		isPastedCommand := next.kind == verbToken && (strings.HasSuffix(between, " /") || strings.HasSuffix(between, "\n/"))
		isAside := next.kind == cellToken && t.at(i-1).kind == cellToken && slices.Contains(asideMarks, strings.TrimSpace(between))
		switch {
		case next.kind == orToken && firstCell < 0:
			return refuse(NotUnderstood, t.text)
		case next.kind == orToken:
			return refuse(Alternatives, t.span(max(i-1, 0), min(i+1, len(t.tokens)-1)))
		case isAside, firstCell >= 0 && i > firstCell && strings.ContainsAny(between, orMarks) && !isPastedCommand:
			return refuse(Alternatives, t.span(i-1, i))
		}
	}
	return nil
}

type clauseReader struct {
	moveText
	usual Action
	next  int // the first token not yet read
	found []clause
}

// read takes a sweep, or a run of cells with the verb before or after it.
func (r *clauseReader) read() error {
	start, lead := r.next, r.at(r.next)
	if lead.isSweep() {
		if r.at(start+1).kind == cellToken {
			// "sweep c3" may mean a chord, and "flag a1 sweep c3" a flag or an open.
			return refuse(Ambiguous, r.span(start, start+1))
		}
		r.found, r.next = append(r.found, clause{action: Sweep}), start+1
		return nil
	}
	c := clause{action: r.usual, first: start, isCommand: true}
	hasLead := lead.kind == verbToken
	if hasLead {
		if lead.place >= afterCells || !r.at(start+1).namesCells() {
			return r.refuseLoneVerb(start)
		}
		c = clause{action: lead.action, first: start + 1, isCommand: !lead.isStatement}
	}
	for c.end = c.first; r.at(c.end).namesCells(); c.end++ {
		if c.end > c.first && r.at(c.end).hasPreposition { // "d4 on e5"
			return refuse(NotUnderstood, r.span(c.end-1, c.end))
		}
	}
	r.next = c.end
	if r.followsItsCells(c.end, hasLead) {
		r.next++
		if r.at(c.end-1).kind == linkToken && c.end-1 > c.first { // "d4: safe"
			c.end--
		}
		return r.addWithVerbAfter(c, hasLead)
	}
	switch following := r.at(c.end); {
	case hasLead:
	case lead.hasPreposition: // "at d4" may answer "where is the mine?"
		return refuse(NotUnderstood, r.text)
	case start > 0: // "a1🚩 b2" does not say what to do with B2
		return refuse(Ambiguous, r.span(max(start-2, 0), start))
	case following.isStatement && following.before != listGap: // "a1 💣b2"
		return refuse(Ambiguous, r.span(c.end-1, min(c.end+1, len(r.tokens)-1)))
	}
	r.found = append(r.found, c)
	return nil
}

// followsItsCells reports whether the token at i is a verb for the cells before it.
func (r *clauseReader) followsItsCells(i int, theyHaveVerb bool) bool {
	verb, next := r.at(i), r.at(i+1)
	switch {
	case verb.kind != verbToken || verb.isSweep() || verb.place == beforeCells || verb.before == listGap:
		return false
	case verb.place >= afterCells || !next.namesCells():
		return true
	case verb.before != next.before: // it belongs to the side that it leans on
		return verb.before < next.before
	}
	return verb.place == eitherSide && !theyHaveVerb
}

var sentenceBreak = regexp.MustCompile(`(?i)[\n\r;.!。｡再]|then|然[后後]`)

// addWithVerbAfter adds c, whose cells belong to the verb just read.
func (r *clauseReader) addWithVerbAfter(c clause, hasLead bool) error {
	at := r.next - 1
	verb, last := r.at(at), c.end-1
	isList, spansSentences := false, false
	for i := c.first + 1; i < c.end; i++ {
		isList = isList || r.at(i).kind == cellToken && r.at(i-1).kind == cellToken
		spansSentences = spansSentences || sentenceBreak.MatchString(r.textBefore(i))
	}
	switch {
	case verb.place == afterVerbAndCells && hasLead && c.action == verb.action: // "mark d4 as a mine"
	case verb.place == afterVerbAndCells:
		return refuse(NotUnderstood, r.span(last, at))
	case hasLead && verb.place == afterOneCell && isList && r.at(last).before == listGap: // "open a1, b2 is a mine"
		c.end = last
		r.found = append(r.found, c)
		c.first, c.end = last, last+1
	case hasLead && !verb.isStatement && !r.at(at+1).namesCells(): // "flag a1 open"
		return r.refuseLoneVerb(at)
	case hasLead:
		return refuse(Ambiguous, r.span(c.first-1, at))
	case spansSentences, isList && verb.place == afterOneCell, c.first == 0 && opens(verb.action) && !opens(r.usual):
		// The cells may be meant for the usual action, as in "/flag b2 is safe".
		return refuse(Ambiguous, r.span(c.first, at))
	}
	if r.at(r.next).place == afterVerbAndCells && r.at(r.next).action == verb.action { // "把d4标记为雷"
		r.next++
	}
	r.found = append(r.found, clause{action: verb.action, first: c.first, end: c.end})
	return nil
}

func (r *clauseReader) refuseLoneVerb(i int) error {
	if r.at(i).isStatement {
		return refuse(NotUnderstood, r.text[r.at(i).start:])
	}
	return refuse(VerbWithoutCells, r.span(i, i))
}

func opens(action Action) bool { return action == Open || action == Chord }

// refuseStrayLetters refuses a one-letter verb that would open cells, where it
// may as well be a slip: "o p6" for O6.
func (t moveText) refuseStrayLetters(usual Action, size Size) error {
	const keysBesideO = "I K L P"
	inForce, usesLetters := usual, false
	for i, verb := range t.tokens {
		if verb.kind != verbToken || verb.isSweep() {
			continue
		}
		if verb.isLetter && opens(verb.action) {
			overrules := verb.action != inForce && inForce != Open // "/flag o p6"
			addsNothing := i > 0 && verb.action == inForce         // "a1 o p6"
			hitTwoKeys := verb.action == Open && columnNumber("O") < size.Columns &&
				slices.Contains(strings.Fields(keysBesideO), t.at(i+1).column)
			if hitTwoKeys || !usesLetters && (overrules || addsNothing) {
				return refuse(StrayLetter, t.span(i, min(i+1, len(t.tokens)-1)))
			}
		}
		inForce, usesLetters = verb.action, usesLetters || verb.isLetter
	}
	return nil
}
