package demo

import (
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

//go:embed web
var pageFiles embed.FS

func (w *world) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /js/languages.js", serveLanguages)
	mux.Handle("GET /views", w.seated(w.streamViews))
	mux.Handle("GET /messages/{message}/files/{file}", w.seated(w.serveFile))
	mux.HandleFunc("GET /emoji/{emoji}", w.serveEmoji)
	mux.Handle("DELETE /messages/{message}", w.seated(w.dismiss))
	mux.Handle("POST /actions", w.seated(w.act))
	mux.Handle("POST /clock", refusing(w.moveClock))
	mux.Handle("GET "+tapPath+"/", w.tapBoard)
	return mux
}

// seated reads the seat from the query.
func (w *world) seated(handle func(http.ResponseWriter, *http.Request, seat) error) http.Handler {
	return refusing(func(out http.ResponseWriter, r *http.Request) error {
		s, err := w.seat(r.URL.Query())
		if err != nil {
			return err
		}
		return handle(out, r, s)
	})
}

func servePage(out http.ResponseWriter, r *http.Request) {
	// Windows can map .js to plain text, which browsers will not run as a module.
	if path.Ext(r.URL.Path) == ".js" {
		out.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(out, r, pageFiles, path.Join("web", r.URL.Path))
}

func (w *world) serveFile(out http.ResponseWriter, r *http.Request, s seat) error {
	if m, err := w.message(s, r.PathValue("message")); err == nil {
		for _, file := range m.Files {
			if file.ID.String() == r.PathValue("file") {
				serveUpload(out, file.Data)
				return nil
			}
		}
	}
	http.NotFound(out, r)
	return nil
}

func (w *world) serveEmoji(out http.ResponseWriter, r *http.Request) {
	var id discordsim.ID
	if id.UnmarshalText([]byte(r.PathValue("emoji"))) == nil {
		if image, exists := w.sim.EmojiImage(id); exists {
			serveUpload(out, image)
			return
		}
	}
	http.NotFound(out, r)
}

// serveUpload sends a file, which never changes under its ID. A visitor's may be anything, and must not be taken for a page.
func serveUpload(out http.ResponseWriter, data []byte) {
	if !strings.HasPrefix(http.DetectContentType(data), "image/") {
		out.Header().Set("Content-Type", "application/octet-stream")
	}
	out.Header().Set("Cache-Control", "private, max-age=3600, immutable")
	_, _ = out.Write(data) // The visitor may have left.
}

func (w *world) dismiss(out http.ResponseWriter, r *http.Request, s seat) error {
	m, err := w.message(s, r.PathValue("message"))
	if err != nil {
		return err
	}
	if !m.Private {
		return fmt.Errorf("message %s is not private, so it cannot be dismissed", m.ID)
	}
	w.sim.Delete(m)
	out.WriteHeader(http.StatusNoContent)
	return nil
}

// serveLanguages tells the page which languages the bot speaks.
func serveLanguages(out http.ResponseWriter, _ *http.Request) {
	list, _ := json.Marshal(locale.Languages()) // strings always encode
	out.Header().Set("Content-Type", "text/javascript")
	fmt.Fprintf(out, "export default %s;\n", list)
}
