package class

import (
	"regexp"
	"strings"
	"sync"
)

// keylessClasses are those that no key makes. A backup has no RNs, so it can be read only for a class that is here or in the catalogue.
var keylessClasses = sync.OnceValue(func() Catalogue {
	inTenant := []Place{InTenant}
	return Catalogue{
		"aaaLdapEp":          {RN: "ldapext", Life: BuiltIn},
		"aaaRadiusEp":        {RN: "radiusext", Life: BuiltIn},
		"aaaRbacEp":          {RN: "rbacdb", Life: BuiltIn},
		"aaaTacacsPlusEp":    {RN: "tacacsext", Life: BuiltIn},
		"bgpExtRRP":          {RN: "extrr", Life: WithParent},
		"bgpRRP":             {RN: "rr", Life: WithParent},
		"commShellinabox":    {RN: "shellinabox", Life: WithParent},
		"ctrlrInst":          {RN: "controller", Life: BuiltIn},
		"fabricFuncP":        {RN: "funcprof", Life: BuiltIn},
		"fabricInst":         {RN: "fabric", Life: BuiltIn},
		"fabricNodeIdentPol": {RN: "nodeidentpol", Life: BuiltIn},
		"fabricOOServicePol": {RN: "outofsvc", Life: BuiltIn},
		"fabricSetupPol":     {RN: "setuppol", Life: BuiltIn},
		"fvEpTags":           {RN: "eptags", Life: WithParent},
		"healthPolCont":      {RN: "hsPols", Life: BuiltIn},
		"infraFuncP":         {RN: "funcprof", Life: BuiltIn},
		"infraInfra":         {RN: "infra", Life: BuiltIn},
		"infraPortDirecPol":  {RN: "prtdirec", Life: BuiltIn},
		"macsecFabPolCont":   {RN: "macsecpcontfab", Life: BuiltIn},
		"macsecPolCont":      {RN: "macsecpcont", Life: BuiltIn},
		"mgmtExtMgmtEntity":  {RN: "extmgmt-{name}", Life: BuiltIn},
		"mgmtMgmtP":          {RN: "mgmtp-{name}", Life: BuiltIn},
		"monCommonPol":       {RN: "moncommon", Life: BuiltIn},
		"mplsLabelPol":       {RN: "mplslabelpol-{name}", Life: BuiltIn},
		"pkiEp":              {RN: "pkiext", Life: BuiltIn},
		"polUni":             {RN: "uni", Life: BuiltIn},
		"stpInstPol":         {RN: "mstpInstPol-{name}", Life: BuiltIn},
		"vmmProvP":           {RN: "vmmp-{vendor}", Life: BuiltIn},
		"vnsSvcCont":         {RN: "svcCont", Life: WithParent},

		"bfdMhIfP":                   {RN: "bfdMhIfP", WriteOnly: []string{"key"}},
		"bfdMhIfPol":                 {RN: "bfdMhIfPol-{name}", In: inTenant},
		"commRsClientCertCA":         {RN: "rsclientCertCA"},
		"eigrpCtxAfPol":              {RN: "eigrpCtxAfP-{name}", In: inTenant},
		"fcIfPol":                    {RN: "fcIfPol-{name}"},
		"fhsBDPol":                   {RN: "bdpol-{name}", In: inTenant},
		"fhsRaGuardPol":              {RN: "raguardpol"},
		"fvDnsAttr":                  {RN: "dnsattr-{name}"},
		"fvFBRGroup":                 {RN: "fbrg-{name}"},
		"fvFBRMember":                {RN: "nexthop-[{rnhAddr}]"},
		"fvFBRoute":                  {RN: "pfx-[{fbrPrefix}]"},
		"fvIdGroupAttr":              {RN: "idgattr-[{selector}]"},
		"fvKeyPol":                   {RN: "keyp-{id}", WriteOnly: []string{"preSharedKey"}},
		"fvRemoteId":                 {RN: "site-{siteId}"},
		"fvRogueExceptionMac":        {RN: "rgexpmac-{mac}"},
		"fvRsABDPolMonPol":           {RN: "rsABDPolMonPol"},
		"fvRsBDToFhs":                {RN: "rsBDToFhs"},
		"fvRsBDToProfile":            {RN: "rsBDToProfile"},
		"fvRsBDToRelayP":             {RN: "rsBDToRelayP"},
		"fvRsCtxToEigrpCtxAfPol":     {RN: "rsctxToEigrpCtxAfPol-[{tnEigrpCtxAfPolName}]-{af}"},
		"fvRsCtxToSDWanVpn":          {RN: "rsctxToSDWanVpn"},
		"fvRsFcPathAtt":              {RN: "rsfcPathAtt-[{tDn}]"},
		"fvRsMldsn":                  {RN: "rsmldsn", Life: WithParent},
		"fvRsProtBy":                 {RN: "rsprotBy-{tnVzTabooName}"},
		"fvSCrtrn":                   {RN: "crtrn-{name}"},
		"fvSiteAssociated":           {RN: "stAsc"},
		"fvnsAddrInst":               {RN: "addrinst-{name}"},
		"hsrpGroupP":                 {RN: "hsrpGroupP-{name}"},
		"hsrpIfP":                    {RN: "hsrpIfP"},
		"hsrpSecVip":                 {RN: "hsrpSecVip-[{ip}]"},
		"infraHPathS":                {RN: "hpaths-{name}"},
		"infraRsHPathAtt":            {RN: "rsHPathAtt-[{tDn}]"},
		"infraRsPathToAccBaseGrp":    {RN: "rspathToAccBaseGrp"},
		"l2extDomP":                  {RN: "l2dom-{name}", Noun: "bridged domain"},
		"l2extInstP":                 {RN: "instP-{name}", Noun: "external EPG", Traffic: true},
		"l2extLIfP":                  {RN: "lifp-{name}"},
		"l2extLNodeP":                {RN: "lnodep-{name}"},
		"l2extOut":                   {RN: "l2out-{name}", Noun: "L2Out", Traffic: true},
		"l2extRsEBd":                 {RN: "rseBd", Life: WithParent},
		"l2extRsL2DomAtt":            {RN: "rsl2DomAtt"},
		"l2extRsPathL2OutAtt":        {RN: "rspathL2OutAtt-[{tDn}]"},
		"l3extRsOutToFBRGroup":       {RN: "rsoutToFBRGroup-[{tDn}]"},
		"mldSnoopPol":                {RN: "mldsnoopPol-{name}", In: inTenant},
		"mplsIfPol":                  {RN: "mplsifpol-{name}"},
		"rtctrlMatchAsPathRegexTerm": {RN: "aspathrxtrm-{name}"},
		"spanRsSrcToNode":            {RN: "rssrcToNode-[{tDn}]"},
		"vnsRsCDevToCtrlrP":          {RN: "rscDevToCtrlrP"},
		"vzConsLbl":                  {RN: "conslbl-{name}"},
		"vzConsSubjLbl":              {RN: "conssubjlbl-{name}"},
		"vzProvLbl":                  {RN: "provlbl-{name}"},
		"vzProvSubjLbl":              {RN: "provsubjlbl-{name}"},
		"vzRsDenyRule":               {RN: "rsdenyRule-{tnVzFilterName}"},
		"vzTSubj":                    {RN: "tsubj-{name}"},
		"vzTaboo":                    {RN: "taboo-{name}", Noun: "taboo contract", In: inTenant},
	}
})

// Lookup is Of, but also knows the classes that no key makes. For any other the RN is empty.
func (c Catalogue) Lookup(name string) *Facts {
	if facts := c[name]; facts != nil {
		return facts
	}
	return keylessClasses().Of(name)
}

// Learn adds a class that a model names itself, if the catalogue lacks it.
func (c Catalogue) Learn(name string) *Facts {
	c[name] = c.Lookup(name)
	return c[name]
}

// GeneralRN is the class's RN with the parts that keys always spell one way, such as -default, as the names that they are.
func (f *Facts) GeneralRN() string {
	for fixed, name := range map[string]string{"-default": "-{name}", "-T1": "-{name}", "-T2": "-{name}", "-range": "-{type}"} {
		if start, found := strings.CutSuffix(f.RN, fixed); found {
			return start + name
		}
	}
	return f.RN
}

var secretLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(pwd|passwd|password|passphrase|secret|token|(auth|otp|priv|private|shared)key|^key)$`)
})

// MayBeSecret is IsSecret, but also goes by the name, since the catalogue knows only the secrets that keys set.
func (f *Facts) MayBeSecret(attribute string) bool {
	return f.IsSecret(attribute) || !f.Names(attribute) && secretLike().MatchString(attribute)
}

// HoldsSecretName reports whether a DN is, or lies in, an object that a secret names.
func (c Catalogue) HoldsSecretName(dn string) bool {
	for i := range slashes(dn) {
		if c["snmpCommunityP"].matches(dn[i+1:]) {
			return true
		}
	}
	return false
}
