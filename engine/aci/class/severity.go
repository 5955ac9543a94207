package class

// Severity is how bad APIC holds a fault to be.
type Severity string

// A Cleared fault is over, but APIC keeps it for a while.
const (
	Critical Severity = "critical"
	Major    Severity = "major"
	Minor    Severity = "minor"
	Cleared  Severity = "cleared"
)
