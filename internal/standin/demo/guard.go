package demo

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// contentPolicy has the browser enforce that the page loads nothing from the network.
const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps out the other sites that the visitor has open. A site can point
// its own name at this machine, so the only names served are localhost and the
// one that the demo was told to listen on.
func guard(listenHost string, next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if _, err := netip.ParseAddr(host); err != nil && !strings.EqualFold(host, "localhost") && !strings.EqualFold(host, listenHost) {
			http.Error(w, "Open the demo by its IP address, as localhost, or by the name given to --addr.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}
