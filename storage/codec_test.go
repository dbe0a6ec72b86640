package storage

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"testing"

	"github.com/minesweeper/minesweeper/engine/match"
)

// FuzzDecode gives each decoder any bytes under a right checksum. What decodes must be safe to use.
func FuzzDecode(f *testing.F) {
	w := newWorld(f)
	w.everyKindOfGame()
	for name, keySize := range map[string]int{"games": idSize, "profiles": idSize, "careers": idSize, "dailies": daySize} {
		for _, pair := range w.contents()[name] {
			f.Add([]byte(pair[keySize : len(pair)-crc32.Size]))
		}
	}
	f.Fuzz(decodeAndUse)
}

func TestDecodersSurviveEveryCutAndManyWrongBytes(t *testing.T) {
	w, random := newWorld(t), seeded(1)
	w.everyKindOfGame()
	for _, pair := range w.contents()["games"] {
		body := pair[idSize : len(pair)-crc32.Size]
		for i := range body {
			refused(t, "a cut record", failure(decodeGame(1, sealed(body[:i]))), ErrDamaged)
			wrong := body.add()
			wrong[i] = pick(random, 0, 1, 0xff, byte(random.Uint32()))
			decodeAndUse(t, wrong)
		}
	}
}

func sealed(body key) []byte {
	return binary.BigEndian.AppendUint32(body.add(), checksum(key{}.id(1), body))
}

func decodeAndUse(t *testing.T, body []byte) {
	k, record := key{}.id(1), sealed(body)
	g, gameErr := decodeGame(1, record)
	for _, err := range []error{
		gameErr, decode(k, record, new(Profile).fields), decode(k, record, new(dailyRecord).fields), decode(k, record, careerFields(new(match.Career))),
	} {
		if err != nil && !errors.Is(err, ErrDamaged) {
			t.Errorf("%v is not ErrDamaged", err)
		}
	}
	if gameErr != nil {
		return
	}
	encoded, err := encode(k, g.fields)
	must(t, err)
	again, err := decodeGame(1, encoded)
	must(t, err)
	same(t, "view after a round trip", again.Match.View(), g.Match.View())

	m := g.Match
	m.Loss()
	m.Score()
	m.Credits()
	for range m.Replay(3) {
	}
	_ = m.Undo(m.Players()[0], noon)
	_ = m.Accept(carol.Player, noon, seeded(1))
	m.Retire(noon)
	same(t, "over once retired", m.Over(), true)
}

func TestARecordGrowsWithoutBeingRewritten(t *testing.T) {
	type record struct{ fixed, first, later, last int }
	fields := func(r *record, knowsLater bool) func(*codec) {
		return func(c *codec) {
			c.ints(&r.fixed)
			c.optional(1, r.first != 0, func() { c.ints(&r.first) })
			if knowsLater {
				c.optional(2, r.later != 0, func() { c.ints(&r.later) })
			}
			c.optional(3, r.last != 0, func() { c.ints(&r.last) })
		}
	}
	for _, c := range []struct {
		name                     string
		writerKnows, readerKnows bool
		want                     record
	}{
		{"an old record", false, true, record{7, 0, 0, 9}},
		{"a new record", true, true, record{7, 0, 300, 9}},
		{"an old reader", true, false, record{7, 0, 0, 9}},
	} {
		stored, err := encode(key{1}, fields(&record{7, 0, 300, 9}, c.writerKnows))
		must(t, err)
		var got record
		must(t, decode(key{1}, stored, fields(&got, c.readerKnows)))
		same(t, c.name, got, c.want)
	}
}
