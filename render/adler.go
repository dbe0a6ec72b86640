package render

import "encoding/binary"

// adler32 gives the checksum that ends a PNG's pixels. hash/adler32 takes a byte
// at a time, which costs almost half as much as compressing them.
func adler32(data []byte) uint32 {
	const (
		modulus = 65521
		block   = 64
		// A word holds four 16-bit lanes, which a block's sums cannot overflow. Multiplying
		// by weights adds the lanes up, so weighted, into the top one.
		lowBytes, top           = 0x00ff00ff00ff00ff, 48
		ones                    = 0x0001000100010001
		evenWeights, oddWeights = 0x0008000600040002, 0x0007000500030001
	)
	// These hold 256 MB of data with no need of the modulus, and no picture comes near that.
	sum, sumOfSums := uint64(1), uint64(0)
	for ; len(data) >= block; data = data[block:] {
		var even, odd, earlier uint64
		for i := 0; i < block; i += 8 {
			word := binary.LittleEndian.Uint64(data[:block][i:])
			earlier += even + odd
			even += word & lowBytes
			odd += word >> 8 & lowBytes
		}
		sumOfSums += block*sum + 8*(earlier*ones>>top) + even*evenWeights>>top + odd*oddWeights>>top
		sum += (even + odd) * ones >> top
	}
	for _, b := range data {
		sum += uint64(b)
		sumOfSums += sum
	}
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}
