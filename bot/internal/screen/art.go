package screen

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/render"
)

// ownEmoji matches one of ours, whose first two characters say what it shows.
var ownEmoji = regexp.MustCompile(`<:\w{4}:\d+>`)

// unicodeTwins gives Unicode's nearest to each of our emoji, by those two characters.
var unicodeTwins = listUnicodeTwins()

func listUnicodeTwins() map[string]string {
	tile := func(t engine.Tile) string { return render.EmojiSet{}.Tile(t).String() }
	twins := map[string]string{
		"tc": tile(engine.Covered), "tf": tile(engine.Flagged), "tm": tile(engine.Mine),
		"tx": tile(engine.Exploded), "tn": tile(engine.WrongFlag), "d0": render.ClaimEmoji(0), "d1": render.ClaimEmoji(1),
		"tw": "🟨", "hs": "✅", "hm": "⛔", "hg": "❓", "lc": "` #` ", "r0": "`10` ",
	}
	for number := range engine.Tile(9) {
		digit := strconv.Itoa(int(number))
		twins["n"+digit], twins["k"+digit] = tile(number), tile(number)
	}
	for _, row := range "123456789" {
		twins["r"+string(row)] = "` " + string(row) + "` "
	}
	for _, column := range "abcdefghijk" {
		// The zero-width space keeps two letters from fusing into a country's flag.
		twins["c"+string(column)] = "\u200b" + string('🇦'+column-'a')
	}
	return twins
}

// InUnicode gives a message with Unicode's emoji in place of ours. It serves for a
// message that is already drawn, whatever its screen, and leaves the original as it was.
func InUnicode(m discord.Message) discord.Message {
	m.Content, m.Components = textInUnicode(m.Content), componentsInUnicode(m.Components)
	return m
}

func textInUnicode(text string) string {
	return ownEmoji.ReplaceAllStringFunc(text, func(tag string) string { return unicodeTwins[strings.TrimPrefix(tag, "<:")[:2]] })
}

func componentsInUnicode(all components) components {
	all = slices.Clone(all)
	for i := range all {
		c := &all[i]
		c.Content, c.Emoji, c.Components = textInUnicode(c.Content), emojiInUnicode(c.Emoji), componentsInUnicode(c.Components)
		c.Options = slices.Clone(c.Options)
		for j := range c.Options {
			c.Options[j].Emoji = emojiInUnicode(c.Options[j].Emoji)
		}
	}
	return all
}

func emojiInUnicode(emoji *discord.Emoji) *discord.Emoji {
	if emoji == nil {
		return nil
	}
	return discord.NewEmoji(textInUnicode(emoji.String()))
}
