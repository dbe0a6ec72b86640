package screen

import (
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

func withAltText(text string) discord.Posted {
	return discord.Posted{Attachments: []discord.Attachment{{AltText: text}}}
}

// These texts are on posted messages, so every later release must read them.
func TestAPositionComesBackFromItsAltText(t *testing.T) {
	largest := "30x24/719" + strings.Repeat("\n"+strings.Repeat(".", 30), 24) + "\ncut:top,right,bottom,left\nturned"
	for _, text := range []string{"3x2\n11.\n...", "3x2/2\n2*.\nF..", "3x2\n11.\n...\ncut:right,bottom", largest} {
		for _, posted := range []string{text, strings.ReplaceAll(text, "\n", " ")} {
			position, found := PositionOn(withAltText(posted))
			if !found || altTextOf(position) != text || len(text) > 800 {
				t.Errorf("%q came back as %+v, %v", posted, position, found)
			}
		}
	}
	for _, text := range []string{"", "my board", "3x2\n11.", "3x2/9\n11.\n...", "3x2/1 Playing.\n11.\n...", "99x2\n11.\n..."} {
		if position, found := PositionOn(withAltText(text)); found {
			t.Errorf("%q was read as %+v", text, position)
		}
	}
}
