package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
)

// uploaded gives every artwork an ID as long as Discord's.
func uploaded() map[string]string {
	ids := map[string]string{}
	for i, art := range Artworks() {
		ids[art.Name] = fmt.Sprintf("1%018d", i)
	}
	return ids
}

var ownEmoji = regexp.MustCompile(`<:(\w\w)\w\w:\d{19}>`)

func TestArtworksAreDistinctAndFitAnUpload(t *testing.T) {
	codes, files, wellFormed := map[string]bool{}, map[string]bool{}, regexp.MustCompile(`^[a-z0-9]{4}$`)
	for _, art := range Artworks() {
		file, err := art.PNG()
		if err != nil {
			t.Fatal(err)
		}
		keepInGallery(t, "emoji-"+art.Name, file)
		img, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if !wellFormed.MatchString(art.Name) || img.Bounds() != image.Rect(0, 0, 128, 128) || len(file) > 256<<10 {
			t.Errorf("%q is %v and %d bytes", art.Name, img.Bounds(), len(file))
		}
		_, _, _, corner := img.At(0, 0).RGBA()
		_, _, _, middle := img.At(64, 64).RGBA()
		if corner != 0 || middle != 0xffff {
			t.Errorf("%s has opacity %d in its corner and %d in its middle", art.Name, corner, middle)
		}
		if codes[art.Name[:2]] || files[string(file)] {
			t.Errorf("%s repeats another's code or picture", art.Name)
		}
		codes[art.Name[:2]], files[string(file)] = true, true
	}
	if _, err := (Artwork{Name: "nope"}).PNG(); err == nil || !strings.Contains(err.Error(), `"nope"`) {
		t.Errorf("an unknown name gave %v", err)
	}
}

func TestOwnEmojiBoards(t *testing.T) {
	set := NewEmojiSet(uploaded())
	for name, test := range map[string]struct {
		picture      Picture
		own, unicode string
	}{
		"every tile": {
			Picture{View: position(t, "7x2/9", "0123456", "78.F*X!")},
			"lc ca cb cc cd ce cf cg \nr1 n0 n1 n2 n3 n4 n5 n6 \nr2 n7 n8 tc tf tm tx tn ",
			"`#` 🇦|🇧|🇨|🇩|🇪|🇫|🇬\n`1` ⬛1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣\n`2` 7️⃣8️⃣⬜🚩🧨💥❌",
		},
		"hint and wrong flag": {
			Picture{
				View: position(t, "4x2/2", "1..F", "F..F"), Window: area(0, 0, 3, 2), WrongFlags: []engine.Cell{at(3, 0), at(2, 1)},
				Safe: []engine.Cell{at(1, 0), at(0, 1)}, Mines: []engine.Cell{at(1, 1)}, Clues: []engine.Cell{at(0, 0), at(2, 0)},
			},
			"lc ca cb cc cd \nr1 k1 hs hg tn \nr2 tn hm tw tf ",
			"`#` 🇦|🇧|🇨|🇩\n`1` 1️⃣✅❓❌\n`2` ❎⛔🟨🚩",
		},
		"a loss explained": {
			Picture{View: position(t, "3x2/3", "2X*", "*3."), Status: engine.Lost, Clues: []engine.Cell{at(0, 0)}, Mines: []engine.Cell{at(1, 0), at(0, 1)}},
			"lc ca cb cc \nr1 k2 tx tm \nr2 hm n3 tc ",
			"`#` 🇦|🇧|🇨\n`1` 2️⃣💥🧨\n`2` ⛔3️⃣⬜",
		},
		"duel": {
			Picture{View: position(t, "2x2/3", "**", "3."), Claims: [2][]engine.Cell{{at(1, 0)}, {at(0, 0)}}},
			"lc ca cb \nr1 d1 d0 \nr2 n3 tc ",
			"`#` 🇦|🇧\n`1` 🔷🔴\n`2` 3️⃣⬜",
		},
	} {
		board := set.Board(test.picture, 4000)
		if got := ownEmoji.ReplaceAllString(board, "$1 "); got != test.own {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, test.own)
		}
		if got := strings.ReplaceAll(EmojiSet{}.Board(test.picture, 4000), flagBreaker, "|"); got != test.unicode {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, test.unicode)
		}
		lines := strings.Split(board, "\n")
		for c := range test.picture.whole().All() {
			if got, want := set.Cell(test.picture, c).String(), ownEmoji.FindAllString(lines[c.Row+1], -1)[c.Column+1]; got != want {
				t.Errorf("%s: %v is %s alone and %s on the board", name, c, got, want)
			}
		}
	}
}

func TestEmojiAreNeverMixed(t *testing.T) {
	p := Picture{View: noise(rand.New(rand.NewPCG(1, 1)), specOf(maxEmojiColumns, maxEmojiRows, 1))}
	set, unicode := NewEmojiSet(uploaded()), EmojiSet{}.Board(p, 0)
	own := set.Board(p, 4000)
	if rest := ownEmoji.ReplaceAllString(own, ""); rest != strings.Repeat("\n", maxEmojiRows) || len(ownEmoji.FindAllString(own, -1)) != 12*11 {
		t.Errorf("the largest board is not all our own emoji:\n%s", own)
	}
	if set.Board(p, len(own)) != own || set.Board(p, len(own)-1) != unicode {
		t.Error("the board does not turn to Unicode exactly at the limit")
	}
	if !strings.HasPrefix(unicode, "` #` ") || !strings.Contains(unicode, "\n` 9` ") || !strings.Contains(unicode, "\n`10` ") {
		t.Errorf("the row labels differ in width:\n%s", unicode)
	}
	if longest := (EmojiSet{}).Board(Picture{View: engine.View{Spec: p.View.Spec, Tiles: slices.Repeat([]engine.Tile{8}, p.View.Cells())}}, 0); utf8.RuneCountInString(longest) >= 500 {
		t.Errorf("the fallback takes %d characters", utf8.RuneCountInString(longest))
	}
	for _, art := range Artworks() {
		ids := uploaded()
		delete(ids, art.Name)
		ids["older"] = "1"
		if partial := NewEmojiSet(ids); partial.Board(p, 4000) != unicode || partial.Tile(1).ID != "" || partial.Claim(0) != (Icon{Name: "🔴"}) {
			t.Errorf("without %s, the set still uses our own emoji", art.Name)
		}
	}
}

func TestEmojiSetSurvivesMalformedPictures(t *testing.T) {
	set := NewEmojiSet(uploaded())
	if got := set.Board(Picture{}, 4000); got != "" {
		t.Errorf("no view gave %q", got)
	}
	for _, p := range []Picture{{}, {View: engine.View{Spec: specOf(9, 9, 1)}}, {View: position(t, "2x2/1", "11", "1F")}} {
		if got := set.Cell(p, at(2, 0)); got != set.Tile(engine.Covered) {
			t.Errorf("%+v gave %v", p.View, got)
		}
	}
}
