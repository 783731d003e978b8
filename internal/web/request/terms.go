package request

import "github.com/placar/placar/internal/platform/terms"

// TermsField names the hidden field that ui.Terms writes.
const TermsField = "terms"

// Terms is the digest of the terms that the form's page showed.
func (f Form) Terms() terms.Digest { return terms.Digest(f.Get(TermsField)) }
