package deflate

import "encoding/binary"

// adler32 gives the same checksum as hash/adler32, which would cost as much
// as the compression does. It sums eight bytes at a time, in 16-bit lanes.
func adler32(data []byte) uint32 {
	const (
		modulus    = 65521
		blockBytes = 128 // short enough that no lane overflows
		lowBytes   = 0x00ff00ff00ff00ff
	)
	sum, sumOfSums := uint64(1), uint64(0)
	for ; len(data) >= blockBytes; data = data[blockBytes:] {
		block := (*[blockBytes]byte)(data)
		// even and odd sum each byte position; earlier sums what they held before each word.
		var even, odd, earlier uint64
		for i := 0; i <= blockBytes-16; i += 16 {
			a, b := binary.LittleEndian.Uint64(block[i:]), binary.LittleEndian.Uint64(block[i+8:])
			earlier += even + odd
			even, odd = even+a&lowBytes, odd+a>>8&lowBytes
			earlier += even + odd
			even, odd = even+b&lowBytes, odd+b>>8&lowBytes
		}
		// A byte counts once for each byte from itself to the end of the block.
		sumOfSums += blockBytes*sum + 8*weigh(earlier, 1, 1, 1, 1) + weigh(even, 8, 6, 4, 2) + weigh(odd, 7, 5, 3, 1)
		sum += weigh(even+odd, 1, 1, 1, 1)
		if sumOfSums > 1<<40 {
			sum, sumOfSums = sum%modulus, sumOfSums%modulus
		}
	}
	for _, b := range data {
		sum += uint64(b)
		sumOfSums += sum
	}
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}

// weigh adds up four lanes, lowest first, each times its weight.
func weigh(lanes, a, b, c, d uint64) uint64 {
	return a*(lanes&0xffff) + b*(lanes>>16&0xffff) + c*(lanes>>32&0xffff) + d*(lanes>>48)
}
