package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:embed page
var pageFiles embed.FS

var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

// asset is a file that is ready to send.
type asset struct {
	contentType    string
	plain, gzipped []byte
}

func newAsset(extension string, content []byte) asset {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer takes every write
	_, _ = packer.Write(content)
	_ = packer.Close()
	return asset{contentTypes[extension], content, packed.Bytes()}
}

func (a asset) send(w http.ResponseWriter, r *http.Request, caching string) {
	body, h := a.plain, w.Header()
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = a.gzipped
		h.Set("Content-Encoding", "gzip")
	}
	h.Set("Content-Type", a.contentType)
	h.Set("Content-Length", strconv.Itoa(len(body)))
	h.Set("Cache-Control", caching)
	h.Set("Vary", "Accept-Encoding")
	_, _ = w.Write(body) // it fails only if the browser has gone
}

// bundle is the page's styles and scripts. Their folder is named for their
// content, so that caches, Discord's among them, can keep them for good.
type bundle struct {
	folder string
	files  map[string]asset
}

var assets = sync.OnceValue(func() bundle {
	names, _ := fs.Glob(pageFiles, "page/*/*") // the pattern is well formed
	files, digest := map[string]asset{}, sha256.New()
	for _, name := range append(names, "page/icon.svg") {
		content, _ := pageFiles.ReadFile(name) // it is embedded
		digest.Write(content)
		files[strings.TrimPrefix(name, "page/")] = newAsset(path.Ext(name), content)
	}
	return bundle{fmt.Sprintf("v%x", digest.Sum(nil)[:6]), files}
})

func serveAsset(w http.ResponseWriter, r *http.Request, urlPath string) {
	name, current := strings.CutPrefix(urlPath, "/"+assets().folder+"/")
	if file, known := assets().files[name]; current && known {
		file.send(w, r, "public, max-age=31536000, immutable")
	} else {
		http.NotFound(w, r)
	}
}
