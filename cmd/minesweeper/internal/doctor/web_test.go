package doctor

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

func unusedAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestTheTapBoardIsCheckedThroughItsProxy(t *testing.T) {
	d := simtest.New(t, discordsim.Options{Light: true})
	d.Tolerate(discordsim.BadRequest)
	// proxy passes requests on to the tap board, after spoiling them.
	proxy := func(start func(http.Handler) *httptest.Server, spoil func(*http.Request)) func(*Setup) {
		return func(s *Setup) {
			server := start(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(&url.URL{Scheme: "http", Host: s.WebAddr})
				spoil(r.Out)
			}})
			t.Cleanup(server.Close)
			s.WebURL = server.URL
		}
	}
	for want, change := range map[string]func(*Setup){
		`^ok tap board is off`:                                            func(s *Setup) { s.WebAddr = "" },
		`warn tap board .*stays blank`:                                    proxy(httptest.NewServer, func(r *http.Request) { r.URL.Path = strings.TrimSuffix(r.URL.Path, ".js") }),
		`warn tap board .* works, but`:                                    proxy(httptest.NewServer, func(r *http.Request) { r.URL.Path = "/" + r.URL.Path }),
		`^ok tap board port .*\nwarn tap board .* works, but without TLS`: proxy(httptest.NewServer, func(*http.Request) {}),
		`warn tap board .*certificate that browsers trust`:                proxy(httptest.NewTLSServer, func(*http.Request) {}),
		`warn tap board .*pass on the Upgrade`:                            proxy(httptest.NewServer, func(r *http.Request) { r.Header.Del("Upgrade") }),
		`warn tap board .*leave the Origin header alone`:                  proxy(httptest.NewServer, func(r *http.Request) { r.Header.Del("Origin") }),
		`warn tap board .*something other than the tap board`:             proxy(httptest.NewServer, func(r *http.Request) { r.URL.Path = "/other" }),
		`warn tap board this machine cannot reach it`:                     func(s *Setup) { s.WebURL = "http://" + unusedAddress(t) },
		`warn tap board link .*no dot.*--channel`:                         func(s *Setup) { s.WebURL = strings.Replace(s.WebURL, "127.0.0.1", "localhost", 1) },
		`ok client secret`:                                                func(s *Setup) { s.ClientSecret = d.ClientSecret() },
		`FAIL client secret .*reset it`:                                   func(s *Setup) { s.ClientSecret = "wrong" },
		`^FAIL tap board port .*MINESWEEPER_WEB_ADDR.*\n$`:                func(s *Setup) { s.WebAddr = strings.Split(d.APIURL(), "/")[2] },
	} {
		var s Setup
		s.Token, s.APIURL, s.WebAddr = d.Token(), d.APIURL(), unusedAddress(t)
		s.WebURL = "http://" + s.WebAddr
		change(&s)
		var report string
		for _, f := range TapBoard(t.Context(), s) {
			report += string(f.Verdict) + " " + f.Subject + " " + f.Text + "\n"
		}
		if !regexp.MustCompile(want).MatchString(report) {
			t.Errorf("the report does not match %q:\n%s", want, report)
		}
	}
}

func TestOnlyFunnelNeedsATestFromOutside(t *testing.T) {
	for address, want := range map[string]bool{"https://pi.tail1.ts.net": true, "https://pi.tail1.ts.net:8443/mines": true, "https://mines.example.com": false} {
		var s Setup
		s.WebURL = address
		if got := judgeReach(s, nil)[0]; got.Verdict != OK || strings.Contains(got.Text, "mobile data") != want {
			t.Errorf("%s: found %+v", address, got)
		}
	}
}
