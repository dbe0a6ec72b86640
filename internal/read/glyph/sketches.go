package glyph

// Sign is what a mark stands for. The values 0 to 9 are those digits.
type Sign int

// The signs that are not digits.
const (
	Flag Sign = iota + 10
	Mine
	Cross
	Query // the question mark that some programs let a player leave
	Signs // how many there are
)

// sketches are the common ways to write each sign, as strokes of a pen with ";" between them.
// A stroke is a list of points, and a point is two digits: across from 0 to 8, then down from
// 0 to c in hexadecimal. A stroke that starts with "#" is filled.
var sketches = [Signs][]string{
	0: {"40 11 04 08 1b 4c 7b 88 84 71 40"},
	1: {
		"40 4c",
		"13 50 5c",
		"21 50 5c",
		"12 50 5c",
		"22 50 5c",
		"03 50 5c",
		"13 40 4c; 0c 8c",
		"11 40 4c; 0c 8c",
		"20 40 4c; 1c 7c",
		"#13 40 43; 40 4c; 0c 8c",
	},
	2: {
		"03 11 40 71 83 75 0c 8c",
		"01 30 61 73 66 0c 8c",
		"02 10 70 82 84 66 28 0a 0c 8c",
		"03 11 40 71 83 75 0c 8c 8a",
		"00 80 86 06 0c 8c",
		"13 11 30 50 72 74 57 0c 7c 8a",
	},
	3: {
		"02 20 50 72 74 56 36; 56 88 8a 6c 2c 0a",
		"01 30 61 73 55 36; 56 88 8a 5c 2c 0b",
		"00 70 82 84 66 36; 66 88 8a 7c 0c",
		"00 80 35 66 88 8a 5c 2c 0a",
		"00 80 8c 0c; 26 86",
		"12 30 50 62 53 35; 35 66 78 6b 3c 1b",
	},
	4: {
		"6c 60 08 09 89",
		"6c 60 50 08 88",
		"30 06 86; 60 6c",
		"30 08 88; 64 6c",
		"00 07 87; 70 7c",
		"6c 60 08 88; 4c 8c",
		"5c 50 08 88; 60 6c",
	},
	5: {
		"70 10 06 35 55 87 8a 5c 2c 0a",
		"70 10 15 55 87 89 7b 4c 0b",
		"80 00 05 65 87 8a 6c 0c",
		"80 00 06 86 8c 0c",
		"80 30 14 55 77 79 5c 2c 0b",
	},
	6: {
		"71 40 11 05 09 2c 6c 8a 87 65 35 07",
		"60 32 06 09 2c 6c 8a 87 65 35 07",
		"70 20 02 0a 2c 6c 8a 87 65 05",
		"80 00 0c 8c 86 06",
	},
	7: {
		"00 80 3c",
		"00 80 82 47 3c",
		"02 00 80 3c",
		"00 80 83 49 4c",
		"00 80 8c",
	},
	8: {
		"40 11 13 25 46 77 89 7b 4c 1b 09 17 46 65 73 71 40",
		"20 02 04 26 66 84 82 60 20; 26 08 0a 2c 6c 8a 88 66",
		"00 80 8c 0c 00; 06 86",
	},
	9: {"1b 4c 7b 87 83 60 20 02 05 27 57 85"},
	Flag: {
		"#10 83 16; 10 1c",
		"#20 83 26; 20 2c; 0c 5c",
		"#30 83 36; 30 3c; #0c 2a 4a 6c",
		"#50 03 56; 50 5c; #0c 3a 6a 8c",
		"#50 03 56; 50 5c; 1c 8c",
		"#40 12 45; 40 4c; #0c 0a 39 59 8a 8c",
		"#50 03 56; 50 5c; #0c 1a 49 69 8a 8c",
		"#40 13 45; #0c 0a 38 58 8a 8c",
		"#70 03 76; 70 7c",
		"#00 80 87 07; 00 0c",
		"#00 40 51 81 88 58 47 07; 00 0c",
		"#00 80 63 86 06; 00 0c",
		"#60 00 05 65; 60 6c; 3c 8c",
		"#00 82 27; 00 3c",
		"#20 80 86 26; 20 2c; #0c 1b 3b 4c",
		"#30 80 86 36; 30 3c; #0c 1a 5a 6c",
		"#20 80 63 86 26; 20 2c; 0c 4c",
		"#10 70 75 15; 10 1c",
		"00 80 87 07; 00 0c",
		"#10 86 1c",       // a pennant whose pole is too thin to see
		"70 10 1c; 16 66", // the letter
	},
	Mine: {
		"#40 72 86 7a 4c 1a 06 12",
		"#42 63 76 69 4a 29 16 23; 40 4c; 06 86; 12 7a; 72 1a",
		"#33 55 68 5b 3c 1b 08 15; 45 62 81",
		"40 4c; 06 86; 12 7a; 72 1a",
	},
	Cross: {"00 8c; 80 0c"},
	Query: {
		"03 11 40 71 83 75 47 48; 4c 4c",
		"11 40 61 73 55 36 38; 3c 3c",
		"12 20 60 72 74 46 48; 3b 4b 4c 3c",
	},
}
