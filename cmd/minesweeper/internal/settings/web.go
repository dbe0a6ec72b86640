package settings

import (
	"errors"
	"net"
	"net/url"
	"strings"
)

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

func parseWebAddr(s *Settings, value string) string {
	s.WebAddr = value
	return unless(isHostAndPort(value), "a host and port such as 127.0.0.1:8080")
}

// parseWebURL spells the address as a browser spells its origin, so that the two can be compared.
func parseWebURL(s *Settings, value string) string {
	address, err := url.Parse(value)
	if err != nil || defaultPorts[address.Scheme] == "" || address.Hostname() == "" || address.User != nil || strings.ContainsAny(value, "?#") {
		return "an address such as https://mines.example.com, with no ?, # or password"
	}
	host := strings.TrimSuffix(strings.ToLower(address.Host), defaultPorts[address.Scheme])
	s.WebURL = address.Scheme + "://" + host + strings.TrimRight(address.EscapedPath(), "/")
	return unless(!net.ParseIP(address.Hostname()).IsUnspecified(), "the address as players reach it, not the one that the bot listens on")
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
	case s.WebAddr != "" && s.WebAddr == s.HTTPAddr && !strings.HasSuffix(s.WebAddr, ":0"):
		return errors.New("MINESWEEPER_WEB_ADDR and MINESWEEPER_HTTP_ADDR must differ, so that players cannot reach the metrics; give one another port")
	}
	return nil
}
