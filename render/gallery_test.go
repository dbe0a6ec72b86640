package render

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

var galleryDir = flag.String("gallery", "", "write a picture of every state and theme to this `folder`")

// TestGallery draws every state in every theme, and decodes it. After changing any art, look at them:
//
//	go test ./render -run 'Gallery|Artworks' -gallery /tmp/gallery
func TestGallery(t *testing.T) {
	keep := func(name string, file []byte, err error) *image.Paletted {
		img := decoder(t)(file, err)
		keepInGallery(t, name, file)
		return img
	}
	boards := galleryBoards(t)
	for _, theme := range allThemes {
		for name, p := range boards {
			p.Theme = theme
			file, err := PNG(p)
			if !holds(keep(string(theme)+"-"+name, file, err), p) {
				t.Errorf("%s, %s: the file differs from what was drawn", theme, name)
			}
		}
		for name, card := range galleryCards() {
			card.Theme = theme
			file, err := CardPNG(card)
			keep(string(theme)+"-card-"+name, file, err)
		}
	}
}

func keepInGallery(t *testing.T, name string, file []byte) {
	t.Helper()
	if *galleryDir == "" {
		return
	}
	if err := os.MkdirAll(*galleryDir, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(*galleryDir, name+".png"), file, 0o644); err != nil {
		t.Fatal(err)
	}
}

// holds reports whether img has the very pixels and colours that drawing p gives.
func holds(img *image.Paletted, p Picture) bool {
	var c canvas
	drawBoard(&c, &p)
	same := img.Rect == c.bounds() &&
		slices.EqualFunc(img.Palette, c.palette.colours, func(a color.Color, b color.RGBA) bool { return a == b })
	for y := 0; same && y < c.height; y++ {
		same = bytes.Equal(img.Pix[y*img.Stride:][:c.width], c.line(y))
	}
	return same
}

func galleryBoards(t *testing.T) map[string]Picture {
	beginner, layout := playedGame(t, engine.Beginner.Spec(), 3)
	playing, expert := beginner[len(beginner)/2], midGame(t, engine.Expert.Spec())
	with := func(p Picture, change func(*Picture)) Picture {
		p = p.clone()
		change(&p)
		return p
	}
	odds := func(p *Picture) {
		for i := range p.View.Tiles {
			p.Odds = append(p.Odds, []float64{0.21, 0, 1, 0.001, 0.999, 0.13, 0.5, 0.67, 1}[i*7/3%9])
		}
	}
	lost := with(playing, func(p *Picture) {
		p.Status, p.View.Tiles[80] = engine.Lost, engine.WrongFlag
		for _, c := range layout.Mines() {
			if p.View.At(c) == engine.Covered {
				p.View.Tiles[p.View.Index(c)], p.Last = engine.Mine, []engine.Cell{c}
			}
		}
		p.View.Tiles[p.View.Index(p.Last[0])] = engine.Exploded
	})
	return map[string]Picture{
		"listed":        asInChat(playing, engine.Area{}),
		"listed-16":     asInChat(midGame(t, engine.Intermediate.Spec()), engine.Area{}),
		"listed-expert": asInChat(expert, engine.Area{}),
		"listed-zoom":   asInChat(expert, area(9, 0, 17, 16)),
		"listed-end":    asInChat(expert, area(13, 0, 17, 16)),
		"lives": with(asInChat(playing, engine.Area{}), func(p *Picture) {
			p.Lives, p.MaxLives = 2, 3
			p.View.Tiles[slices.Index(p.View.Tiles, engine.Flagged)] = engine.Mine
			p.WrongFlags = []engine.Cell{p.View.CellAt(slices.Index(p.View.Tiles, engine.Flagged))}
		}),
		"why": {
			View: position(t, "9x4/8", "01*..*...", "012X..*..", "0012*..!*", "00012*.*."), Status: engine.Lost, Compact: true,
			Clues: []engine.Cell{at(2, 1), at(2, 2)}, Mines: []engine.Cell{at(2, 0), at(3, 1)},
		},
		"new":         {View: covered(engine.Intermediate.Spec())},
		"playing":     playing,
		"won":         beginner[len(beginner)-1],
		"mini":        midGame(t, engine.Mini.Spec()),
		"tiny":        {View: position(t, "2x2/1", "1F", "FF"), Seconds: 40000},
		"tall":        midGame(t, specOf(2, 24, 8)),
		"wide":        midGame(t, specOf(30, 2, 10)),
		"largest":     midGame(t, specOf(30, 24, 150)),
		"expert":      expert,
		"zoom":        with(expert, func(p *Picture) { p.Zoom = area(13, 0, 17, 16) }),
		"window":      with(midGame(t, engine.Intermediate.Spec()), func(p *Picture) { p.Window = area(9, 9, 5, 4) }),
		"odds":        with(playing, odds),
		"odds-expert": with(expert, odds),
		"odds-zoom":   with(expert, func(p *Picture) { odds(p); p.Zoom = area(13, 0, 17, 16) }),
		"tiles":       {View: position(t, "7x2/9", "0123456", "78.F*X!"), Window: area(0, 0, 3, 2)},
		"hint": {
			View: position(t, "6x4/5", "01....", "01F...", "0122F.", "0001F."), Last: []engine.Cell{at(3, 3), at(4, 3)},
			Clues: []engine.Cell{at(1, 1), at(2, 2)}, Safe: []engine.Cell{at(2, 0), at(4, 2)}, Mines: []engine.Cell{at(3, 1), at(2, 1)},
		},
		"guess": with(playing, func(p *Picture) { p.Clues = []engine.Cell{at(7, 7)} }),
		"lost":  lost,
		"duel": with(midGame(t, specOf(9, 9, 17)), func(p *Picture) {
			p.Duel = true
			for i, tile := range p.View.Tiles {
				if tile == engine.Flagged {
					p.View.Tiles[i], p.Claims[i%2] = engine.Mine, append(p.Claims[i%2], p.View.CellAt(i))
				}
			}
		}),
	}
}

func galleryCards() map[string]Card {
	random := rand.New(rand.NewPCG(1, 2))
	var recent []time.Duration
	for i := range 50 {
		recent = append(recent, time.Duration(150_000-1500*i+random.IntN(60_000))*time.Millisecond)
	}
	recent[20] = 30 * time.Hour
	return map[string]Card{
		"empty": {},
		"daily": {Daily: CardTally{Games: 1, Wins: 1, Streak: 1, BestStreak: 1}},
		"everything": {
			Daily: CardTally{Games: 131, Wins: 120, Streak: 14, BestStreak: 61}, Races: CardTally{Games: 9, Wins: 2},
			Duels: CardTally{Games: 40, Wins: 23, Streak: 2, BestStreak: 5}, Rating: 1084, Coop: CardTally{Games: 3},
			Levels: []CardLevel{
				{Spec: engine.Mini.Spec()},
				{Spec: engine.Beginner.Spec(), Games: 70, Wins: 61, Streak: 2, BestStreak: 19, Best: 31200 * time.Millisecond, BestTap: 9870 * time.Millisecond},
				{Spec: engine.Expert.Spec(), Games: 12, Wins: 4, BestStreak: 2, BestTap: 142 * time.Second},
			},
		},
		"novice": {RecentOf: engine.Beginner.Spec(), Recent: recent[:3], Levels: []CardLevel{
			{Spec: engine.Beginner.Spec(), Games: 7, Wins: 3, Streak: 2, BestStreak: 2, Best: slices.Min(recent[:3])},
			{Spec: engine.Expert.Spec(), Games: 1},
		}},
		"veteran": {RecentOf: engine.Intermediate.Spec(), Recent: recent, Levels: []CardLevel{
			{Spec: engine.Mini.Spec(), Games: 10000, Wins: 9990, Streak: 1204, BestStreak: 3310, Best: 1830 * time.Millisecond},
			{Spec: engine.Beginner.Spec(), Games: 812, Wins: 701, Streak: 12, BestStreak: 48, Best: 14270 * time.Millisecond},
			{Spec: engine.Intermediate.Spec(), Games: 240, Wins: 151, BestStreak: 9, Best: 71400 * time.Millisecond},
			{Spec: engine.Expert.Spec(), Games: 96, Wins: 17, Streak: 1, BestStreak: 3, Best: 4000 * time.Second},
			{Games: 31, Wins: 12},
		}},
	}
}
