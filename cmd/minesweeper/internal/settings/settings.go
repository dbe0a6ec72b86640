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
	"path/filepath"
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
	// HTTPAddr is empty when health and metrics are off.
	HTTPAddr string
	// BackupDir is set even if BackupsOff is, since an upgrade's safety copy goes there.
	BackupDir   string
	BackupsOff  bool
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

var (
	databaseSetting  = setting{"MINESWEEPER_DB", "minesweeper.db", parseDatabase}
	backupDirSetting = setting{"MINESWEEPER_BACKUP_DIR", "", parseBackupDir}
	webAddrSetting   = setting{"MINESWEEPER_WEB_ADDR", "", parseWebAddr}
	webURLSetting    = setting{"MINESWEEPER_WEB_URL", "", parseWebURL}
)

var all = []setting{
	{"DISCORD_TOKEN", "", parseToken},
	databaseSetting,
	{"DISCORD_GUILD_ID", "", parseGuild},
	{"DISCORD_API_URL", "https://discord.com/api", parseAPIURL},
	{"MINESWEEPER_LOG_FORMAT", "text", parseLogFormat},
	{"MINESWEEPER_LOG_LEVEL", "info", parseLogLevel},
	{"MINESWEEPER_HTTP_ADDR", "", parseHTTPAddr},
	backupDirSetting,
	{"MINESWEEPER_BACKUP_EVERY", "24h", parseBackupEvery},
	{"MINESWEEPER_BACKUP_KEEP", "7", parseBackupKeep},
	webAddrSetting,
	webURLSetting,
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
	if err := s.read(getenv, dotEnv, file, all...); err != nil {
		return Settings{}, err
	}
	if s.Token == "" {
		return Settings{}, missingToken(getenv, dotEnv, file)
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

// LoadFiles reads only where the database and its backups are, for commands that
// need no token. A database that is named here comes before the setting.
func LoadFiles(getenv func(string) string, dotEnv, database string) (Settings, error) {
	file, err := readDotEnv(dotEnv)
	if database != "" {
		s := Settings{Database: database}
		_ = s.read(getenv, dotEnv, file, backupDirSetting) // a named file can be read whatever is wrong with the settings
		return s, nil
	}
	var s Settings
	if err == nil {
		err = s.read(getenv, dotEnv, file, databaseSetting, backupDirSetting)
	}
	return s, err
}

// read parses the wanted settings, and takes them out of file.
func (s *Settings) read(getenv func(string) string, dotEnv string, file map[string]string, wanted ...setting) error {
	for _, one := range wanted {
		value, err := fromEnvironment(getenv(one.name))
		origin := "the environment"
		if err != nil {
			return fmt.Errorf("%s in %s %w", one.name, origin, err)
		}
		if value == "" {
			value, origin = cmp.Or(file[one.name], one.fallback), dotEnv
		}
		delete(file, one.name)
		if value == "" {
			continue
		}
		if want := one.parse(s, value); want != "" {
			return fmt.Errorf("%s in %s must be %s", one.name, origin, want)
		}
	}
	s.BackupDir = cmp.Or(s.BackupDir, filepath.Join(filepath.Dir(s.Database), "backups"))
	return nil
}

var spacedComment = regexp.MustCompile(`(?:^|[\s\pZ])#+(?:[\s\pZ]|$)`)

// fromEnvironment takes off the quotes and the comment that Docker's --env-file, systemd and Windows' "set" leave on a value.
func fromEnvironment(value string) (string, error) {
	value = trim(value)
	bare, closed := unquote(" " + value)
	switch quoted := strings.IndexAny(value, strings.Join(quoteKinds, "")) == 0; {
	case !closed, exists(value):
		return value, nil
	case !quoted && bare != value && !spacedComment.MatchString(value):
		return "", errors.New("has a # that could start a comment or belong to the value; move the comment to a line of its own, or put the value in quotes")
	}
	return bare, nil
}

// exists settles a doubtful path: a file that already has that very name is the one that is meant.
func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ErrNoToken is what Load's error wraps when the token is all that is known to be missing.
var ErrNoToken = errors.New("DISCORD_TOKEN is not set")

// otherTokenNames are what other bots call the setting. Their values may be those bots' tokens, so none is used.
var otherTokenNames = []string{"DISCORD_BOT_TOKEN", "BOT_TOKEN", "TOKEN", "MINESWEEPER_TOKEN", "DISCORDTOKEN", "DISCORD-TOKEN", "DISCORD.TOKEN", "DISCORD_API_TOKEN", "discord_token"}

func missingToken(getenv func(string) string, dotEnv string, file map[string]string) error {
	for _, name := range otherTokenNames {
		if file[name] != "" {
			return fmt.Errorf("%w, but %s in %s is; rename it to DISCORD_TOKEN", ErrNoToken, name, dotEnv)
		}
		if getenv(name) != "" {
			return fmt.Errorf("%w, but %s in the environment is; if that is this bot's token, rename it to DISCORD_TOKEN", ErrNoToken, name)
		}
	}
	// Notepad adds the ending and Explorer hides it.
	if exists(dotEnv + ".txt") {
		return fmt.Errorf("%w; rename %[2]s.txt to %[2]s", ErrNoToken, dotEnv)
	}
	return fmt.Errorf(`%w; run "minesweeper setup", put the bot's token in the environment or in .env, or try "minesweeper demo", which needs none`, ErrNoToken)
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
	if err != nil || defaultPorts[address.Scheme] == "" || address.Host == "" {
		return "an address such as https://discord.com/api"
	}
	return unless(mayBeReached(address), "an address with "+reachablePort)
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

// parseHTTPAddr takes port 0, since the log then says which port was free.
func parseHTTPAddr(s *Settings, value string) string {
	s.HTTPAddr = value
	_, port, err := net.SplitHostPort(value)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return unless(err == nil, "a host and port such as 127.0.0.1:9090")
}

func parseDatabase(s *Settings, value string) (want string) {
	s.Database, want = parsePath(value)
	return want
}

func parseBackupDir(s *Settings, value string) (want string) {
	switch strings.ToLower(value) {
	case "off":
		s.BackupsOff = true
	case "on", "yes", "no", "true", "false", "none", "disabled", "0", "1":
		want = "a folder, or off; for a folder of that name, put ./ before it"
	default:
		s.BackupDir, want = parsePath(value)
	}
	return want
}

var (
	homePrefix = regexp.MustCompile(`^(?:~|\$HOME|\$\{HOME\}|(?i:%USERPROFILE%))(?:[/\\]|$)`)
	// shellOnly is what a shell would have replaced: another's home, or a variable.
	shellOnly = regexp.MustCompile(`^~|(?:^|[/\\])(?:\$[A-Z_]{2}|%\w+%)|\$[{(]`)
)

// parsePath reads the home folder as a shell does, since no shell has seen the value.
func parsePath(value string) (path, want string) {
	if exists(value) {
		return value, ""
	}
	rest := homePrefix.ReplaceAllString(value, "")
	if shellOnly.MatchString(rest) {
		return "", "a path written out in full: ~/ is read as the home folder, but variables and ~name are not"
	}
	if rest == value {
		return value, ""
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), unless(err == nil, "a path written out in full, since this user has no home folder")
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
