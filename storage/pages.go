package storage

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"os"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// bbolt trusts its pages, and walks them on goroutines of its own, where a wrong
// byte can crash or hang the process. So they are first read here with every
// bound checked. These are the sizes, offsets and flags of its file format 2.
const (
	pageHeaderSize, elementSize, bucketHeaderSize = 16, 16, 16

	metaRootAt, metaFreelistAt, metaTxAt, metaChecksumAt, metaSize = 32, 48, 64, 72, 80

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
	bucketElement                      = 0x01
	noFreelist                         = math.MaxUint64
)

var native = binary.NativeEndian

type pageWalk struct {
	file     *os.File
	pageSize uint64
	seen     []bool
	deep     bool // into the buckets
	// visit, if set, is given each element of the leaves from a key onwards. The pages before that are skipped.
	visit func(element) error
	from  []byte
}

// verifyPages checks the structure of the file as last committed. Unless deep,
// it reads only what bbolt will on opening it: the list of buckets and the list
// of free pages, or everything if the latter was not stored.
func verifyPages(tx *bolt.Tx, deep bool) error {
	w, err := newPageWalk(tx)
	if err != nil {
		return err
	}
	defer w.file.Close()
	meta, err := w.meta(uint64(tx.ID()) - bit(tx.Writable()))
	if err != nil {
		return err
	}
	freelist := native.Uint64(meta[metaFreelistAt:])
	w.deep = deep || freelist == noFreelist
	if err := w.tree(native.Uint64(meta[metaRootAt:]), nil, nil); err != nil || freelist == noFreelist {
		return err
	}
	if err := w.freelist(freelist); err != nil || !w.deep {
		return err
	}
	if lost := slices.Index(w.seen[2:], false); lost >= 0 {
		return badPage(uint64(2+lost), "is neither in use nor free")
	}
	return nil
}

func newPageWalk(tx *bolt.Tx) (*pageWalk, error) {
	info, err := os.Stat(tx.DB().Path())
	if err != nil {
		return nil, err
	}
	if info.Size() < tx.Size() {
		return nil, fmt.Errorf("%w: cut short at %d of %d bytes", ErrDamaged, info.Size(), tx.Size())
	}
	w := &pageWalk{pageSize: uint64(tx.DB().Info().PageSize)}
	w.seen = make([]bool, uint64(tx.Size())/w.pageSize)
	w.file, err = os.Open(tx.DB().Path())
	return w, err
}

// meta reads whichever of the file's two headers belongs to a commit.
func (w *pageWalk) meta(commit uint64) ([]byte, error) {
	meta := make([]byte, metaSize)
	for page := range uint64(2) {
		if _, err := w.file.ReadAt(meta, int64(page*w.pageSize)); err != nil || native.Uint64(meta[metaTxAt:]) == commit && isSoundHeader(meta) {
			return meta, err
		}
	}
	return nil, fmt.Errorf("%w: no header for its last commit", ErrDamaged)
}

// hasDamagedHeader reports whether bbolt has passed over one of the two headers, which may have been the newer.
func hasDamagedHeader(tx *bolt.Tx) bool {
	w, err := newPageWalk(tx)
	if err != nil {
		return false
	}
	defer w.file.Close()
	meta := make([]byte, metaSize)
	for page := range uint64(2) {
		_, err := w.file.ReadAt(meta, int64(page*w.pageSize))
		if err == nil && !isSoundHeader(meta) {
			return true
		}
	}
	return false
}

func isSoundHeader(meta []byte) bool {
	sum := fnv.New64a()
	sum.Write(meta[pageHeaderSize:metaChecksumAt])
	return sum.Sum64() == native.Uint64(meta[metaChecksumAt:])
}

func badPage(id uint64, fault string) error {
	return fmt.Errorf("%w: page %d %s", ErrDamaged, id, fault)
}

// claim notes that a page has a use, of which it may have only one.
func (w *pageWalk) claim(id uint64) error {
	if id < 2 || id >= uint64(len(w.seen)) || w.seen[id] {
		return badPage(id, "is outside the file, or used twice")
	}
	w.seen[id] = true
	return nil
}

// read gives a page with the pages that it overflows into.
func (w *pageWalk) read(id uint64) ([]byte, error) {
	if err := w.claim(id); err != nil {
		return nil, err
	}
	page := make([]byte, w.pageSize)
	if _, err := w.file.ReadAt(page, int64(id*w.pageSize)); err != nil {
		return nil, err
	}
	if native.Uint64(page) != id {
		return nil, badPage(id, "has a wrong header")
	}
	overflow := uint64(native.Uint32(page[12:]))
	for next := range overflow {
		if err := w.claim(id + 1 + next); err != nil {
			return nil, err
		}
	}
	page = append(page, make([]byte, overflow*w.pageSize)...)
	_, err := w.file.ReadAt(page[w.pageSize:], int64((id+1)*w.pageSize))
	return page, err
}

func kindAndCount(page []byte) (kind uint16, count uint64) {
	return native.Uint16(page[8:]), uint64(native.Uint16(page[10:]))
}

func (w *pageWalk) freelist(id uint64) error {
	page, err := w.read(id)
	if err != nil {
		return err
	}
	kind, count := kindAndCount(page)
	ids := page[pageHeaderSize:]
	if count == math.MaxUint16 {
		count, ids = native.Uint64(ids), ids[idSize:]
	}
	if kind != freelistPage || count > uint64(len(ids)/idSize) {
		return badPage(id, "is not a list of free pages")
	}
	for i := range count {
		if err := w.claim(native.Uint64(ids[i*idSize:])); err != nil {
			return err
		}
	}
	return nil
}

// tree checks a page and all below it. Their keys must begin with low and stop
// short of high, where those are not nil. bbolt finds a page in its parent by
// its first key, so if the two differ, the next save lists the page twice.
func (w *pageWalk) tree(id uint64, low, high []byte) error {
	page, err := w.read(id)
	if err != nil {
		return err
	}
	return w.node(id, page, low, high)
}

func (w *pageWalk) node(id uint64, page, low, high []byte) error {
	elements, sound := parseElements(page)
	if !sound {
		return badPage(id, "is garbled")
	}
	if low != nil && (len(elements) == 0 || !bytes.Equal(elements[0].key, low)) {
		return badPage(id, "does not begin as the page above it says")
	}
	for i, e := range elements {
		next := high
		if i+1 < len(elements) {
			next = elements[i+1].key
		}
		var err error
		switch {
		case next != nil && bytes.Compare(e.key, next) >= 0:
			err = badPage(id, "has keys out of order")
		case e.isBranch && next != nil && bytes.Compare(next, w.from) <= 0, !e.isBranch && bytes.Compare(e.key, w.from) < 0:
		case e.isBranch:
			err = w.tree(e.child, e.key, next)
		case w.visit != nil:
			err = w.visit(e)
		case e.isBucket:
			err = w.bucket(id, e.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bucket checks a bucket's header on page id. A small bucket's one leaf follows it there.
func (w *pageWalk) bucket(id uint64, value []byte) error {
	if len(value) < bucketHeaderSize {
		return badPage(id, "has a garbled bucket")
	}
	switch root := native.Uint64(value); {
	case root == 0:
		return w.node(id, value[bucketHeaderSize:], nil, nil)
	case w.deep:
		return w.tree(root, nil, nil)
	default:
		return w.claim(root)
	}
}

type element struct {
	key, value         []byte
	child              uint64
	isBranch, isBucket bool
}

func parseElements(page []byte) (elements []element, sound bool) {
	if len(page) < pageHeaderSize {
		return nil, false
	}
	kind, count := kindAndCount(page)
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeaderSize+count*elementSize > uint64(len(page)) {
		return nil, false
	}
	elements = make([]element, count)
	for i := range elements {
		rest := page[pageHeaderSize+i*elementSize:]
		word := func(n int) uint64 { return uint64(native.Uint32(rest[4*n:])) }
		e, start, keySize, valueSize := element{isBucket: word(0)&bucketElement != 0}, word(1), word(2), word(3)
		if kind == branchPage {
			e, start, keySize, valueSize = element{isBranch: true, child: native.Uint64(rest[8:])}, word(0), word(1), 0
		}
		if keySize == 0 || start+keySize+valueSize > uint64(len(rest)) {
			return nil, false
		}
		e.key, e.value = rest[start:][:keySize], rest[start+keySize:][:valueSize]
		elements[i] = e
	}
	return elements, true
}
