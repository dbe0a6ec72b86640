package web

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// get leaves the body as it was sent.
func get(t *testing.T, address, encoding string) (status int, header http.Header, body string) {
	t.Helper()
	request := must(http.NewRequest(http.MethodGet, address, nil))(t)
	request.Header.Set("Accept-Encoding", encoding)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, response.Header, string(must(io.ReadAll(response.Body))(t))
}

func TestTheFirstLoadIsSmallAndAllOurOwn(t *testing.T) {
	w := newWorld(t, options{})
	_, header, page := get(t, w.url()+"/", "identity")
	policy := header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || !strings.HasSuffix(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	files := map[string]bool{"": true}
	for _, reference := range regexp.MustCompile(`(?:src|href)="([^#"]+)"`).FindAllStringSubmatch(page, -1) {
		files[reference[1]] = true
	}
	want(t, "the files that the page names", len(files), len(assets().files)+1)
	size := 0
	for file := range files {
		status, _, body := get(t, w.url()+"/"+file, "gzip")
		want(t, "the status of "+file, status, http.StatusOK)
		size += len(body)
	}
	if t.Logf("the first load is %d bytes", size); size >= 100_000 {
		t.Fail()
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	w := newWorld(t, options{})
	for _, path := range []string{"/healthz", "/metrics", "/js/main.js", "/v0/js/main.js", "/" + assets().folder + "/", "/" + assets().folder + "/index.html"} {
		status, _, _ := get(t, w.url()+path, "identity")
		want(t, "the status of "+path, status, http.StatusNotFound)
	}
}

func TestOnlyTheActivityMayBeFramed(t *testing.T) {
	for _, activity := range []bool{false, true} {
		w := newWorld(t, options{activity: activity})
		_, header, page := get(t, w.url()+"/?frame_id=1", "identity")
		policy := header.Get("Content-Security-Policy")
		want(t, "a limit on framers", strings.Contains(policy, "frame-ancestors"), !activity)
		want(t, "a socket at our own address", strings.Contains(policy, "ws"+strings.TrimPrefix(w.url(), "http")), !activity)
		want(t, "the client ID in the page", strings.Contains(page, w.discord.Bot().ID.String()), activity)
	}
}

func TestThePublicAddressMayHaveAPath(t *testing.T) {
	w := newWorld(t, options{path: "/games/mines"})
	for _, address := range []string{w.url(), w.url() + "/", "http://" + w.address + "/"} {
		status, _, _ := get(t, address, "identity")
		want(t, "the status of "+address, status, http.StatusOK)
	}
	want(t, "the columns", w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini)).board.Columns, 5)
}
