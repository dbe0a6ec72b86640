package deflate

import (
	"math/bits"
	"slices"
)

const longestCode = 15

// code is a few bits, in the order that they are written.
type code struct{ bits, length uint16 }

// reversed gives a Huffman code, which unlike all else is written from its top bit.
func reversed(value, length uint16) code { return code{bits.Reverse16(value) >> (16 - length), length} }

// huffman fills codes with the canonical code for letters of these counts, of which
// two or more are not zero. It may change counts.
func huffman(codes []code, counts []int) {
	for assignLengths(codes, counts) > longestCode {
		for letter, count := range counts {
			counts[letter] = (count + 1) / 2 // evener counts make a shallower tree
		}
	}
	next := uint16(0)
	for length := uint16(1); length <= longestCode; length++ {
		next <<= 1
		for letter, c := range codes {
			if c.length == length {
				codes[letter] = reversed(next, length)
				next++
			}
		}
	}
}

// assignLengths sets each used letter's depth in a Huffman tree, and gives the greatest.
func assignLengths(codes []code, counts []int) (deepest uint16) {
	const letterBits = 9
	leaves := make([]int64, 0, literalSymbols) // a count above a letter, to sort as one number
	for letter, count := range counts {
		if count > 0 {
			leaves = append(leaves, int64(count)<<letterBits|int64(letter))
		}
	}
	slices.Sort(leaves)

	// Leaves come first and branches follow, each lightest first, so the
	// lightest node without a parent is at the head of one run or the other.
	var nodes [2 * literalSymbols]struct {
		weight        int64
		parent, depth uint16
	}
	for i, leaf := range leaves {
		nodes[i].weight = leaf >> letterBits
	}
	leaf, branch, root := 0, len(leaves), 2*len(leaves)-2
	for parent := len(leaves); parent <= root; parent++ {
		for range 2 {
			head := &branch
			if leaf < len(leaves) && (branch == parent || nodes[leaf].weight <= nodes[branch].weight) {
				head = &leaf
			}
			nodes[*head].parent = uint16(parent)
			nodes[parent].weight += nodes[*head].weight
			*head++
		}
	}
	for i := root - 1; i >= 0; i-- {
		nodes[i].depth = nodes[nodes[i].parent].depth + 1
	}
	for i, leaf := range leaves {
		codes[leaf&(1<<letterBits-1)].length = nodes[i].depth
		deepest = max(deepest, nodes[i].depth)
	}
	return deepest
}
