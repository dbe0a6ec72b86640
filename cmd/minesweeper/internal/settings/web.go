package settings

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// parseWebAddr refuses port 0, which would be another port at each start, and so one that no link leads to.
func parseWebAddr(s *Settings, value string) string {
	s.WebAddr = value
	_, port, _ := net.SplitHostPort(value) // an error leaves no port
	return unless(isReachablePort(port), "a host and port such as 127.0.0.1:8080, with "+reachablePort)
}

// parseWebURL spells the address as a browser spells its origin, so that the two can be compared.
func parseWebURL(s *Settings, value string) string {
	address, err := url.Parse(value)
	if err != nil || defaultPorts[address.Scheme] == "" || address.Hostname() == "" || address.User != nil || strings.ContainsAny(value, "?#") {
		return "an address such as https://mines.example.com, with no ?, # or password"
	}
	if !mayBeReached(address) {
		return "an address with " + reachablePort
	}
	host := strings.ToLower(strings.TrimSuffix(address.Host, ":"+address.Port()))
	if port := strings.TrimLeft(address.Port(), "0"); port != "" && port != defaultPorts[address.Scheme] {
		host += ":" + port
	}
	s.WebURL = address.Scheme + "://" + host + strings.TrimRight(address.EscapedPath(), "/")
	return unless(!net.ParseIP(address.Hostname()).IsUnspecified(), "the address as players reach it, not the one that the bot listens on")
}

const reachablePort = "a port from 1 to 65535"

func isReachablePort(port string) bool {
	number, err := strconv.ParseUint(port, 10, 16)
	return err == nil && number > 0
}

func mayBeReached(address *url.URL) bool {
	return address.Port() == "" || isReachablePort(address.Port())
}

// WebHost gives the name or the IP address in WebURL, and the port if there is one.
func (s Settings) WebHost() (name, port string) {
	address, err := url.Parse(s.WebURL)
	if err != nil {
		return "", ""
	}
	return address.Hostname(), address.Port()
}

// BehindFunnel reports whether WebURL is one of Tailscale's.
func (s Settings) BehindFunnel() bool {
	name, _ := s.WebHost()
	return strings.HasSuffix(name, ".ts.net")
}

var dottedName = regexp.MustCompile(`^([\pL\pM\pN_-]+\.)+\pL[\pL\pM\pN-]*$`)

// CheckWebLink says why Discord might refuse a link to WebURL. Discord documents
// no rule, so Load lets such an address through.
func (s Settings) CheckWebLink() error {
	name, _ := s.WebHost()
	switch name = strings.TrimSuffix(name, "."); {
	case net.ParseIP(name) != nil, dottedName.MatchString(name):
		return nil
	case !strings.Contains(name, "."):
		return errors.New("its name has no dot, and Discord is reported to refuse such a link")
	}
	return errors.New("it has neither an IP address nor a well-formed name")
}

func parseClientSecret(s *Settings, value string) string {
	s.ClientSecret = value
	return unless(tokenShape.MatchString(value), "the secret from the developer portal's OAuth2 page, with no spaces or brackets")
}

// checkWeb checks the tap board's settings against each other and the rest.
func (s Settings) checkWeb() error {
	switch {
	case s.WebAddr != "" && s.WebURL == "":
		return errors.New("MINESWEEPER_WEB_ADDR is set but MINESWEEPER_WEB_URL is not; set it to the tap board's address as players reach it, such as https://mines.example.com")
	case s.WebAddr == "" && s.WebURL != "":
		return errors.New("MINESWEEPER_WEB_URL is set but MINESWEEPER_WEB_ADDR is not; set it to where the tap board should listen, such as 127.0.0.1:8080")
	case s.WebAddr == "" && s.ClientSecret != "":
		return errors.New("DISCORD_CLIENT_SECRET is only for the tap board, which needs MINESWEEPER_WEB_ADDR and MINESWEEPER_WEB_URL; set both, or remove the secret")
	case s.ClientSecret == s.Token:
		return errors.New("DISCORD_CLIENT_SECRET is the bot's token; the client secret is on the developer portal's OAuth2 page")
	case s.WebAddr != "" && s.WebAddr == s.HTTPAddr:
		return errors.New("MINESWEEPER_WEB_ADDR and MINESWEEPER_HTTP_ADDR must differ, so that players cannot reach the metrics; give one another port")
	}
	return nil
}
