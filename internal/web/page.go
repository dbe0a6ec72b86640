package web

import (
	"bytes"
	"html/template"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/minesweeper/minesweeper/internal/words/locale"
)

const (
	unframed     = "; frame-ancestors 'none'"
	closedPolicy = "default-src 'none'" + unframed
)

// pagePolicy lets the page load its own files and open its own socket, and nothing else.
func pagePolicy(origin string) string {
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
		"connect-src ws" + strings.TrimPrefix(origin, "http")
}

// setup is what the page knows before it has signed in.
type setup struct {
	// Words holds the page's own messages, by language.
	Words    map[string]map[string]string `json:"words"`
	ClientID string                       `json:"clientId,omitempty"`
}

// pages keeps the page for each application ID, of which a process has one, and for none.
var pages sync.Map

func pageFor(clientID string) asset {
	if page, made := pages.Load(clientID); made {
		return page.(asset)
	}
	b := assets()
	content := struct {
		Folder          string
		Styles, Modules []string
		Setup           setup
	}{Folder: b.folder, Setup: setup{map[string]map[string]string{}, clientID}}
	for _, language := range locale.Languages() {
		content.Setup.Words[language] = locale.For(language).Section("web.")
	}
	for _, name := range slices.Sorted(maps.Keys(b.files)) {
		switch path.Ext(name) {
		case ".css":
			content.Styles = append(content.Styles, b.folder+"/"+name)
		case ".js":
			content.Modules = append(content.Modules, b.folder+"/"+name)
		}
	}
	var html bytes.Buffer
	if err := template.Must(template.ParseFS(pageFiles, "page/index.html")).Execute(&html, content); err != nil {
		panic(err)
	}
	page := newAsset(".html", html.Bytes())
	pages.Store(clientID, page)
	return page
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	clientID, policy := "", pagePolicy(s.origin(r))+unframed
	if s.discord != nil && r.URL.Query().Has("frame_id") {
		var err error
		if clientID, err = s.discord.applicationID(r.Context()); err != nil {
			s.log.Warn("the tap board cannot open as an Activity", "error", err)
			http.Error(w, "Discord did not answer the bot. Please try again.", http.StatusBadGateway)
			return
		}
		// The phone app frames the page from a local file, which no list of framers can name.
		// Another site gains nothing by it: the page can reach its socket only through Discord's proxy.
		policy = pagePolicy(activityOrigin(clientID))
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Referrer-Policy", "no-referrer")
	pageFor(clientID).send(w, r, "no-cache")
}
