// Package settings reads the host's settings from the environment and a .env file.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Settings are what running the bot takes. .env.example explains each.
type Settings struct {
	Token    string
	Database string
	GuildID  uint64
	APIURL   string

	LogJSON  bool
	LogLevel slog.Level
	// HTTPAddr and BackupDir are empty when their feature is off.
	HTTPAddr    string
	BackupDir   string
	BackupEvery time.Duration
	BackupKeep  int

	// WebAddr is where the tap board listens, and WebURL is how players reach
	// it: in lower case up to any path, with no default port and no final slash.
	// Both are empty when it is off. ClientSecret is set only with them.
	WebAddr, WebURL string
	ClientSecret    string

	// Unknown lists the names in the file that look like ours but are not.
	Unknown []string
}

// String gives the settings without their secrets.
func (s Settings) String() string {
	type fields Settings // without these methods
	s.Token, s.ClientSecret = "", ""
	return fmt.Sprintf("%+v", fields(s))
}

// GoString keeps the secrets out of %#v.
func (s Settings) GoString() string { return s.String() }

// LogValue keeps the secrets out of the log.
func (s Settings) LogValue() slog.Value { return slog.StringValue(s.String()) }

// setting is one variable. parse says what it wants when it refuses a value.
type setting struct {
	name, fallback string
	parse          func(s *Settings, value string) (want string)
}

const databaseName, defaultDatabase = "MINESWEEPER_DB", "minesweeper.db"

var all = []setting{
	{"DISCORD_TOKEN", "", parseToken},
	{databaseName, defaultDatabase, func(s *Settings, v string) string { s.Database = v; return "" }},
	{"DISCORD_GUILD_ID", "", parseGuild},
	{"DISCORD_API_URL", "https://discord.com/api", parseAPIURL},
	{"MINESWEEPER_LOG_FORMAT", "text", parseLogFormat},
	{"MINESWEEPER_LOG_LEVEL", "info", parseLogLevel},
	{"MINESWEEPER_HTTP_ADDR", "", parseHTTPAddr},
	{"MINESWEEPER_BACKUP_DIR", "", func(s *Settings, v string) string { s.BackupDir = v; return "" }},
	{"MINESWEEPER_BACKUP_EVERY", "24h", parseBackupEvery},
	{"MINESWEEPER_BACKUP_KEEP", "7", parseBackupKeep},
	{"MINESWEEPER_WEB_ADDR", "", parseWebAddr},
	{"MINESWEEPER_WEB_URL", "", parseWebURL},
	{"DISCORD_CLIENT_SECRET", "", parseClientSecret},
}

// Load reads and checks every setting. The environment wins over the file at
// dotEnv, which need not exist; an empty value counts as none. Errors quote no
// value, since a token can be pasted on the wrong line.
func Load(getenv func(string) string, dotEnv string) (Settings, error) {
	file, err := readDotEnv(dotEnv)
	if err != nil {
		return Settings{}, err
	}
	var s Settings
	for _, one := range all {
		value, origin := tidy(getenv(one.name)), "the environment"
		if value == "" {
			value, origin = cmp.Or(file[one.name], one.fallback), dotEnv
		}
		delete(file, one.name)
		if value == "" {
			continue
		}
		if want := one.parse(&s, value); want != "" {
			return Settings{}, fmt.Errorf("%s in %s must be %s", one.name, origin, want)
		}
	}
	if s.Token == "" {
		return Settings{}, missingToken(dotEnv)
	}
	if err := s.checkWeb(); err != nil {
		return Settings{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(file)) {
		if strings.HasPrefix(name, "MINESWEEPER_") || strings.HasPrefix(name, "DISCORD_") {
			s.Unknown = append(s.Unknown, name)
		}
	}
	return s, nil
}

// Database reads only the database's path, for commands that need no token.
func Database(getenv func(string) string, dotEnv string) (string, error) {
	if path := tidy(getenv(databaseName)); path != "" {
		return path, nil
	}
	file, err := readDotEnv(dotEnv)
	return cmp.Or(file[databaseName], defaultDatabase), err
}

// tidy takes off the quotes that Docker's --env-file and Windows' "set" leave
// on a variable of the environment.
func tidy(value string) string {
	value = trim(value)
	if bare, ok := unquote(value); ok && strings.IndexAny(value, strings.Join(quoteKinds, "")) == 0 {
		return bare
	}
	return value
}

func missingToken(dotEnv string) error {
	// Notepad adds the ending and Explorer hides it.
	if _, err := os.Stat(dotEnv + ".txt"); err == nil {
		return fmt.Errorf("DISCORD_TOKEN is not set; rename %[1]s.txt to %[1]s", dotEnv)
	}
	return errors.New(`DISCORD_TOKEN is not set; put the bot's token in the environment or in .env, or try "minesweeper demo", which needs none`)
}

var (
	botPrefix  = regexp.MustCompile(`^(?i:bot)[\s\pZ]+`)
	tokenShape = regexp.MustCompile(`^[\w.+/=-]+$`)
)

func parseToken(s *Settings, value string) string {
	s.Token = botPrefix.ReplaceAllString(value, "")
	return unless(tokenShape.MatchString(s.Token), "the token from the developer portal's Bot page, with no spaces or brackets")
}

func parseGuild(s *Settings, value string) string {
	var err error
	s.GuildID, err = strconv.ParseUint(value, 10, 64)
	return unless(err == nil, "a server's ID, which is all digits")
}

func parseAPIURL(s *Settings, value string) string {
	s.APIURL = value
	address, err := url.Parse(value)
	return unless(err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Host != "", "an address such as https://discord.com/api")
}

func parseLogFormat(s *Settings, value string) string {
	s.LogJSON = strings.EqualFold(value, "json")
	return unless(s.LogJSON || strings.EqualFold(value, "text"), "text or json")
}

func parseLogLevel(s *Settings, value string) string {
	if strings.EqualFold(value, "warning") {
		value = "warn"
	}
	return unless(s.LogLevel.UnmarshalText([]byte(value)) == nil, "debug, info, warn or error")
}

func parseHTTPAddr(s *Settings, value string) string {
	s.HTTPAddr = value
	return unless(isHostAndPort(value), "a host and port such as 127.0.0.1:9090")
}

func isHostAndPort(value string) bool {
	_, port, err := net.SplitHostPort(value)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return err == nil
}

func parseBackupEvery(s *Settings, value string) string {
	value = strings.ToLower(strings.ReplaceAll(value, " ", ""))
	var err error
	s.BackupEvery, err = time.ParseDuration(value)
	if number, inDays := strings.CutSuffix(value, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		s.BackupEvery = time.Duration(days) * 24 * time.Hour
	}
	return unless(err == nil && s.BackupEvery >= time.Second, "a length of time such as 30m, 6h or 1d, of at least 1s")
}

func parseBackupKeep(s *Settings, value string) string {
	var err error
	s.BackupKeep, err = strconv.Atoi(value)
	return unless(err == nil && s.BackupKeep >= 1, "a whole number, 1 or more")
}

func unless(ok bool, want string) string {
	if ok {
		return ""
	}
	return want
}
