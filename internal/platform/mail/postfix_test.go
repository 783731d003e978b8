package mail_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/test/daemon"
)

// mainCF is added to Debian's own. It keeps Postfix in one folder, where it holds all mail and delivers none.
const mainCF = `
queue_directory = FOLDER/queue
data_directory = FOLDER/data
myhostname = mail.placar.test
inet_protocols = ipv4
mynetworks = 127.0.0.0/8
alias_maps =
smtp_tls_session_cache_database =
smtpd_peername_lookup = no
smtpd_client_restrictions = check_client_access static:HOLD
default_transport = discard
smtpd_sasl_authenticated_header = yes
smtpd_sasl_local_domain = placar.test
cyrus_sasl_config_path = FOLDER/sasl
`

const masterCF = `
127.0.0.1:PORT inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
rewrite unix - - n - - trivial-rewrite
tlsmgr unix - - n 1000? 1 tlsmgr
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
`

const saslConf = `
pwcheck_method: auxprop
auxprop_plugin: sasldb
sasldb_path: FOLDER/sasl/users
mech_list: MECHANISMS
`

type postfix struct {
	t            *testing.T
	folder, port string
}

func (p postfix) run(input, program string, args ...string) string {
	p.t.Helper()
	command := exec.Command(daemon.Find(p.t, program), args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

// startPostfix runs Postfix with Debian's settings and some more, and with one user, ana, whose password is secret.
func startPostfix(t *testing.T, settings, mechanisms string) postfix {
	t.Helper()
	daemon.Find(t, "postfix")
	debian, err := exec.Command("cat", "/usr/share/postfix/main.cf.debian", "/usr/share/postfix/main.cf.tls").Output()
	if err != nil || os.Geteuid() != 0 {
		t.Skip("run as root, with Debian's Postfix, to run this test")
	}
	p := postfix{t, daemon.Folder(t), daemon.FreePort(t)}
	fill := strings.NewReplacer("FOLDER", p.folder, "PORT", p.port, "MECHANISMS", mechanisms).Replace
	p.run("", "mkdir", p.folder+"/queue", p.folder+"/sasl")
	daemon.Write(t, p.folder+"/main.cf", string(debian)+fill(mainCF)+"maillog_file = /dev/stdout\n"+settings+"\n")
	daemon.Write(t, p.folder+"/master.cf", fill(masterCF))
	daemon.Write(t, p.folder+"/sasl/smtpd.conf", fill(saslConf))
	p.run("secret", "saslpasswd2", "-p", "-c", "-f", p.folder+"/sasl/users", "-u", "placar.test", "ana")
	p.run("", "chown", "postfix", p.folder+"/sasl/users")
	p.run("", "postfix", "-c", p.folder, "check") // which makes the queue
	daemon.Start(t, p.port, exec.Command("/usr/lib/postfix/sbin/master", "-c", p.folder, "-s"))
	return p
}

// held gives the envelope and the text of the one message that Postfix has taken.
func (p postfix) held() string {
	p.t.Helper()
	files, _ := filepath.Glob(p.folder + "/queue/hold/*")
	if len(files) != 1 {
		p.t.Fatalf("Postfix holds %d messages", len(files))
	}
	return p.run("", "postcat", "-c", p.folder, files[0])
}

func (p postfix) send(user string) error {
	sender, err := mail.New("smtp://"+user+"localhost:"+p.port, "Placar <placar@placar.test>")
	if err != nil {
		return err
	}
	return sender.Send(p.t.Context(), "bia@example.test", "Reset your password", "Open the link.")
}

func TestPostfixTakesTheMail(t *testing.T) {
	const signIn = "smtpd_sasl_auth_enable = yes\nsmtpd_relay_restrictions = permit_sasl_authenticated, reject\n"
	const withoutTLS, onlyTLS = signIn + "smtpd_tls_security_level = none", signIn + "smtpd_tls_security_level = encrypt"
	for name, c := range map[string]struct{ settings, mechanisms, user, want string }{
		"as Debian ships it":  {"", "PLAIN", "", "recipient: bia@example.test"},
		"PLAIN without TLS":   {withoutTLS, "PLAIN", "ana:secret@", "sasl_method=PLAIN"},
		"LOGIN without TLS":   {withoutTLS, "LOGIN", "ana:secret@", "sasl_method=LOGIN"},
		"only after STARTTLS": {onlyTLS, "PLAIN LOGIN", "ana:secret@", "sasl_method=PLAIN"},
		"challenges offered":  {signIn, "NTLM CRAM-MD5 LOGIN PLAIN", "ana:secret@", "sasl_method=PLAIN"},
		"only a challenge":    {signIn, "CRAM-MD5", "ana:secret@", "sasl_method=CRAM-MD5"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := startPostfix(t, c.settings, c.mechanisms)
			if err := p.send(c.user); err != nil {
				t.Fatal(err)
			}
			if held := p.held(); !strings.Contains(held, c.want) || !strings.Contains(held, "Open the link.") {
				t.Errorf("want %q in:\n%s", c.want, held)
			}
			if c.user != "" && p.send("ana:wrong@") == nil {
				t.Error("a wrong password was taken")
			}
		})
	}
}
