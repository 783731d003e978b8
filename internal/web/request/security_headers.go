package request

import "strings"

// contentPolicy allows only the site's own files: no inline script, and no style attribute.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'"

// Protect sets the headers that every answer carries.
func (v *Visit) Protect() {
	header := v.Writer.Header()
	header.Set("Content-Security-Policy", contentPolicy+"; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
	if strings.HasPrefix(v.BaseURL, "https:") {
		header.Set("Strict-Transport-Security", "max-age=31536000")
	}
}

// AllowFraming lets other sites embed the answer, which must hold no form.
func (v *Visit) AllowFraming() { v.Writer.Header().Set("Content-Security-Policy", contentPolicy) }
