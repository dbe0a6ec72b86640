package discord

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestDownloadStaysOnItsHostAndWithinItsLimits(t *testing.T) {
	const most, signature = 100, "?hm=signature"
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	mux := http.NewServeMux()
	mux.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "file"+r.Header.Get("Authorization"))
	})
	mux.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, strings.Repeat("x", most+1)) })
	mux.HandleFunc("/stalls", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "fi")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	mux.Handle("/moved", http.RedirectHandler("/file", http.StatusFound))
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	host := httptest.NewServer(mux)
	defer host.Close()
	p := newProbe(t, "the-token", host.URL+"/api")
	p.secrets = append(p.secrets, signature)
	download := func(address string) ([]byte, error) {
		return p.Download(t.Context(), Attachment{URL: address + signature}, most)
	}

	for _, path := range []string{"/file", "/moved"} {
		if data, err := download(host.URL + path); err != nil || string(data) != "file" {
			t.Errorf("%s gave %q, %v", path, data, err)
		}
	}
	for address, want := range map[string]string{
		other.URL: "attachment hosts", host.URL + "/away": "attachment hosts", host.URL + "/loop": "redirects",
		host.URL + "/gone": "404", host.URL + "/large": "too large",
	} {
		_, err := download(address)
		p.wantError(err, want)
	}
	if _, err := p.Download(t.Context(), Attachment{URL: host.URL + "/file", Size: most + 1}, most); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a file that Discord says is too large gave %v", err)
	}
	p.timing.download = 50 * time.Millisecond
	_, err := download(host.URL + "/stalls")
	p.wantError(err, "Timeout")
	if strayed.Load() {
		t.Error("another host was asked")
	}
}

// This only judges addresses. It sends nothing.
func TestWhichAddressesAreDiscords(t *testing.T) {
	p := newProbe(t, "the-token", "http://127.0.0.1:8000/api")
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/a.png": true, "https://media.discordapp.net/a.png": true, "http://127.0.0.1:8000/a.png": true,
		"http://cdn.discordapp.com/a.png": false, "https://cdn.discordapp.com:8000/a.png": false, "http://127.0.0.1:800/a.png": false,
		"https://cdn.discordapp.com.example/a.png": false, "https://cdn.discordapp.com@other.example/a.png": false, "/a.png": false,
	} {
		call, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		p.must(err)
		if got := p.checkDownload(call, nil) == nil; got != want {
			t.Errorf("%s is allowed: %v", address, got)
		}
	}
}
