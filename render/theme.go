package render

import "sync"

// Theme names a look. The zero Theme, and any unknown one, looks like Dark.
type Theme string

// The themes.
const (
	Dark     Theme = "dark"
	Classic  Theme = "classic"
	Contrast Theme = "contrast" // readable by colour-blind players
)

func (t Theme) palette() *palette {
	switch t {
	case Classic:
		return classicPalette()
	case Contrast:
		return contrastPalette()
	}
	return darkPalette()
}

// ink is a colour's role, and its index in every theme's palette.
type ink = uint8

const (
	inkPage ink = iota
	inkRuler
	inkPanel // behind the counters, and a card's rows
	inkText
	inkMuted
	inkOpen
	inkGrid
	inkCovered
	inkHighlight
	inkShadow
	inkName
	inkFlagged // the tile under a flag
	inkFlag
	inkPole
	inkWon // the tile under a flag, once the board is won
	inkMineTile
	inkWindow // the frame
	inkWindowTile
	inkLast
	inkClue
	inkSafe
	inkDanger
	inkGold
	inkFirstSeat
	inkSecondSeat
	inkBlack
	inkWhite
	inkOne                // followed by the other seven numbers
	inkHeat  = inkOne + 8 // certainly safe, five bands of risk, certainly a mine
	inkCount = inkHeat + heatBands
)

const heatBands = 7

var darkPalette = sync.OnceValue(func() *palette {
	listed, quiet := coveredInks{inkHighlight, inkWhite}, coveredInks{inkFlagged, inkMuted}
	return newPalette(rounded, listed, quiet, [inkCount]rgb{
		inkPage: 0x171a23, inkRuler: 0xaab3cc, inkPanel: 0x262b3a, inkText: 0xf4f6fb, inkMuted: 0xa0a9c2,
		inkOpen: 0x232836, inkGrid: 0x171a23,
		inkCovered: 0x44569e, inkHighlight: 0x5a6fc0, inkShadow: 0x2d3970, inkName: 0xe4eaff,
		inkFlagged: 0x343f72, inkFlag: 0xff6b5e, inkPole: 0xf4f6fb, inkWon: 0x1c7a4a, inkMineTile: 0xb4bcd2,
		inkWindow: 0x3fe0d0, inkWindowTile: 0x17707f, inkLast: 0xffffff, inkClue: 0xffd23f,
		inkSafe: 0x5ee08a, inkDanger: 0xd42a3c, inkGold: 0xffc933,
		inkFirstSeat: 0xf5484f, inkSecondSeat: 0x55b4ff, inkBlack: 0x11131a, inkWhite: 0xffffff,
		inkOne: 0x62b0ff, 0x63d97c, 0xff7070, 0xc493ff, 0xffac45, 0x45e0dc, 0xf7f2d0, 0xa2a8b4,
		inkHeat: 0x3ddc84, 0xc4e8a8, 0xf3ea96, 0xfcc96e, 0xf99e5c, 0xf27a66, 0xb3203a,
	})
})

var classicPalette = sync.OnceValue(func() *palette {
	listed, quiet := coveredInks{inkWindowTile, inkBlack}, coveredInks{inkCovered, inkName}
	return newPalette(bevelled, listed, quiet, [inkCount]rgb{
		inkPage: 0xc3c3c3, inkRuler: 0x262626, inkPanel: 0x1c1c1c, inkText: 0xf5f5f5, inkMuted: 0xb5b5b5,
		inkOpen: 0xe9e9e6, inkGrid: 0xaaaaaa,
		inkCovered: 0xb9bbbf, inkHighlight: 0xf8f8f8, inkShadow: 0x74767a, inkName: 0x24262c,
		inkFlagged: 0xb9bbbf, inkFlag: 0xd40f0f, inkPole: 0x111111, inkWon: 0x1c7a4a, inkMineTile: 0xe9e9e6,
		inkWindow: 0x0b4fd6, inkWindowTile: 0xa9c8f7, inkLast: 0x8a2be2, inkClue: 0xc76a00,
		inkSafe: 0x4cd675, inkDanger: 0xd81e1e, inkGold: 0xffd21f,
		inkFirstSeat: 0xe8343a, inkSecondSeat: 0x2f8df0, inkBlack: 0x111111, inkWhite: 0xffffff,
		inkOne: 0x1230f0, 0x0a7318, 0xcc1010, 0x0a0a78, 0x7a1410, 0x00727a, 0x111111, 0x666666,
		inkHeat: 0x3ddc84, 0xc4e8a8, 0xf3ea96, 0xfcc96e, 0xf99e5c, 0xf27a66, 0xb3203a,
	})
})

// Here lightness and shape carry every meaning, and the heat map only ever darkens.
var contrastPalette = sync.OnceValue(func() *palette {
	listed, quiet := coveredInks{inkHighlight, inkName}, coveredInks{inkShadow, inkName}
	return newPalette(rounded, listed, quiet, [inkCount]rgb{
		inkPage: 0x000000, inkRuler: 0xffffff, inkPanel: 0x222222, inkText: 0xffffff, inkMuted: 0xd0d0d0,
		inkOpen: 0x000000, inkGrid: 0x4a4a4a,
		inkCovered: 0xd8d8d8, inkHighlight: 0xffffff, inkShadow: 0x8c8c8c, inkName: 0x000000,
		inkFlagged: 0x0b4fa8, inkFlag: 0xffe433, inkPole: 0xffffff, inkWon: 0x00664d, inkMineTile: 0xffffff,
		inkWindow: 0xff7a00, inkWindowTile: 0xffc857, inkLast: 0xff5fd0, inkClue: 0xffe433,
		inkSafe: 0x6fd0ff, inkDanger: 0xa82a00, inkGold: 0xffe433,
		inkFirstSeat: 0xf2600c, inkSecondSeat: 0x8ad4ff, inkBlack: 0x000000, inkWhite: 0xffffff,
		inkOne: 0x6fc3ff, 0xfff04d, 0xff7a45, 0xffffff, 0xe68ac8, 0x22d3a0, 0x9a8fff, 0xc9b27c,
		inkHeat: 0xd6f3ff, 0xf5e98a, 0xf5cf5a, 0xf2b23c, 0xec962c, 0xe57d28, 0x7d1d00,
	})
})
