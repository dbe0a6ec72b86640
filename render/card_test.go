package render

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

func drawnCard(t *testing.T, c Card) *image.Paletted {
	t.Helper()
	return decoder(t)(CardPNG(c))
}

// cardRowRect gives the panel of the nth level.
func cardRowRect(n int) image.Rectangle {
	return image.Rect(cardPad, 0, cardWidth-cardPad, cardRow).Add(image.Pt(0, cardPad+cardTitle+cardGap+n*(cardRow+cardGap)))
}

func TestCardLeavesOutLevelsThatWereNeverPlayed(t *testing.T) {
	img := drawnCard(t, Card{Levels: []CardLevel{{Spec: engine.Mini.Spec()}, {Spec: engine.Beginner.Spec(), Games: 1}, {Spec: engine.Expert.Spec()}}})
	row := cardRowRect(0)
	if !hasText(img, row, "9×9", fontOf(26), inkText) || !hasText(img, row, "0/1", fontOf(cardSmall), inkMuted) {
		t.Error("the first row does not read 9×9 and 0/1")
	}
	if inks := inksIn(img, row); inks[inkGold]+inks[inkSafe] > 0 {
		t.Error("the row lights something that was not earned")
	}
	if img.Rect.Max.Y != row.Max.Y+cardPad {
		t.Error("there is something below the one level")
	}
	if height := drawnCard(t, Card{}).Rect.Dy(); height != cardTitle+2*cardPad {
		t.Errorf("with no games the card is %d high, which is more than its totals", height)
	}
}

func TestCardWithTenThousandGames(t *testing.T) {
	card := Card{RecentOf: engine.Expert.Spec(), Levels: []CardLevel{
		{Spec: engine.Expert.Spec(), Games: 10_000, Wins: 7500, Streak: 12, BestStreak: 340, Best: 59_990 * time.Millisecond},
	}}
	for i := range 7500 {
		card.Recent = append(card.Recent, time.Duration(8000-i)*time.Second)
	}
	img, row := drawnCard(t, card), cardRowRect(0)
	for _, want := range []struct {
		text   string
		height int
		colour ink
	}{{"59.99", cardLarge, inkGold}, {"75%", 24, inkText}, {"7500/10000", cardSmall, inkMuted}, {"12", 26, inkText}, {"340", cardSmall, inkMuted}} {
		if !hasText(img, row, want.text, fontOf(want.height), want.colour) {
			t.Errorf("the row does not read %s", want.text)
		}
	}
	bars := barsOf(img)
	if len(bars) != maxCharted || bars[len(bars)-1] != inkGold || slices.Contains(bars[:len(bars)-1], inkGold) {
		t.Errorf("bars %v, want %d with only the last, the fastest, in gold", bars, maxCharted)
	}
}

// barsOf gives the ink of each bar that crosses the foot of the chart.
func barsOf(img *image.Paletted) (bars []ink) {
	y := img.Rect.Max.Y - cardPad - 44
	for _, index := range slices.Compact(crop(img, image.Rect(cardPad+96, y, cardWidth, y+1))) {
		if index == inkGold || index == inkSecondSeat {
			bars = append(bars, index)
		}
	}
	return bars
}

func TestExtremeFiguresStayOnTheirPanels(t *testing.T) {
	huge := CardLevel{Spec: specOf(30, 24, 719), Games: 9_999_999, Wins: 9_999_999, Streak: 9_999_999, BestStreak: 9_999_999, Best: math.MaxInt64}
	for _, recent := range [][]time.Duration{{0}, {math.MaxInt64}, {0, time.Millisecond, math.MaxInt64}} {
		img := drawnCard(t, Card{Levels: slices.Repeat([]CardLevel{huge}, maxCardLevels), Recent: recent})
		margin := image.Rect(cardWidth-cardPad, 0, cardWidth, img.Rect.Max.Y)
		if inksIn(img, margin)[inkPage] != margin.Dx()*margin.Dy() {
			t.Errorf("times %v: something runs into the margin", recent)
		}
		if bars := barsOf(img); len(bars) != len(recent) {
			t.Errorf("times %v: %d bars", recent, len(bars))
		}
	}
}

func TestImpossibleCardsAreRefused(t *testing.T) {
	for cause, card := range map[string]Card{
		"6 levels":        {Levels: make([]CardLevel, 6)},
		"row 1":           {Levels: []CardLevel{{Games: 1, Wins: 2}}},
		"row 2":           {Levels: []CardLevel{{}, {Best: -1}}},
		"-1s is negative": {Recent: []time.Duration{-time.Second}},
	} {
		if _, err := CardPNG(card); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

func TestLapTimeNeverRoundsUp(t *testing.T) {
	for millis, want := range map[time.Duration]string{9: "0.00", 59_999: "59.99", 60_000: "1:00.0", 3_599_999: "59:59.9", 3_600_000: "1:00:00"} {
		if got := lapTime(millis * time.Millisecond); got != want {
			t.Errorf("%d ms reads %q, want %q", millis, got, want)
		}
	}
}

func TestOneSlowGameDoesNotFlattenTheChart(t *testing.T) {
	if got := chartCeiling([]time.Duration{20 * time.Second, 30 * time.Second, 9 * time.Hour}); got != 90*time.Second {
		t.Errorf("the chart reaches %v, want three times the median", got)
	}
}

func TestCardOfDuelsAloneShowsNoEmptyLevel(t *testing.T) {
	img := drawnCard(t, Card{Levels: []CardLevel{{Spec: engine.Mini.Spec()}}, Duels: CardTally{Games: 3, Wins: 2}, Rating: 1016})
	totals := image.Rect(0, 0, cardWidth, cardPad+cardTitle)
	if !hasText(img, totals, "2/3", fontOf(38), inkText) || !hasText(img, cardRowRect(0), "1016", fontOf(24), inkGold) {
		t.Error("the card does not read 2/3 and 1016")
	}
	if img.Rect.Max.Y != cardRowRect(0).Max.Y+cardPad {
		t.Error("there is something below the duels")
	}
}
