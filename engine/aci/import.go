package aci

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/backup"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/engine/rest"
)

var (
	// Each domain is a child of uni, and there may be hundreds, so they are read together with what they can hold.
	domainClasses = []string{"physDomP", "l3extDomP", "l2extDomP"}
	domainParts   = []string{"infraRsVlanNs", "aaaDomainRef", "tagAnnotation", "tagInst", "tagTag"}
	// A read of the configuration alone gives only the names of these classes, so their values take a read of their own.
	nameOnlyClasses = map[string][]string{
		"firmwareFwGrp": {"type"}, "firmwareFwP": {}, "maintMaintGrp": {"type"}, "pkiExportEncryptionKey": {"strongEncryptionEnabled"},
		"maintMaintP": {"adminSt", "graceful", "notifCond", "runMode", "version"},
	}
)

// Import implements engine.Importer, with one request for each tenant.
func (s *session) Import(ctx context.Context, only engine.Selectors) (*engine.Imported, error) {
	objects, err := s.readConfiguration(ctx, only)
	if err != nil {
		return nil, err
	}
	return mapping.Import(s.classes, s.classes.NewTree(objects, false), only)
}

func (s *session) readConfiguration(ctx context.Context, only engine.Selectors) ([]api.Object, error) {
	tops, err := s.client.ConfiguredChildren(ctx, class.Universe)
	if err != nil {
		return nil, fmt.Errorf("listing the tenants: %w", err)
	}
	var roots []string
	domains, beyondTenants := map[string]bool{}, false
	for _, top := range tops {
		switch {
		case !mapping.MayPick(only, top.DN) || top.DN == "uni/backupst":
			continue
		case slices.Contains(domainClasses, top.Class):
			domains[top.DN] = true
		default:
			roots = append(roots, top.DN)
		}
		beyondTenants = beyondTenants || class.TenantOf(top.DN) == ""
	}
	found := make([][]api.Object, len(roots))
	err = rest.Each(ctx, api.Concurrency, roots, func(i int, root string) (err error) {
		if found[i], err = s.client.ConfigurationInParts(ctx, root); err != nil {
			return fmt.Errorf("reading %s: %w", root, err)
		}
		return nil
	})
	objects := slices.Concat(found...)
	if err != nil || !beyondTenants {
		return objects, err
	}
	inDomains, err := s.client.ConfigurationInParts(ctx, class.Universe, slices.Concat(domainClasses, domainParts)...)
	if err != nil {
		return nil, fmt.Errorf("reading the domains: %w", err)
	}
	objects = append(objects, slices.DeleteFunc(inDomains, func(o api.Object) bool { return !domains[class.RootOf(o.DN)] })...)
	return objects, s.readValuesOfNameOnly(ctx, objects)
}

func (s *session) readValuesOfNameOnly(ctx context.Context, objects []api.Object) error {
	whole, err := s.client.SubtreeOfKnown(ctx, class.Universe, slices.Sorted(maps.Keys(nameOnlyClasses)))
	if err != nil {
		return fmt.Errorf("reading the update groups: %w", err)
	}
	values := map[string]engine.Attributes{}
	for _, object := range whole {
		values[object.DN] = object.Attributes.Map()
	}
	for _, object := range objects {
		for attribute, value := range values[object.DN] {
			if slices.Contains(nameOnlyClasses[object.Class], attribute) || slices.Contains([]string{"descr", "nameAlias", "annotation"}, attribute) {
				object.Attributes.Set(attribute, value)
			}
		}
	}
	return nil
}

// ImportBackups implements engine.BackupImporter.
func (d *Driver) ImportBackups(files []string, only engine.Selectors) (*engine.Imported, error) {
	content, err := backup.Read(d.classes, files)
	if err != nil {
		return nil, err
	}
	tree := d.classes.NewTree(content.Objects, true)
	imported, err := mapping.Import(d.classes, tree, only)
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, unnamed := range content.Unnamed {
		holder := tree.At(unnamed.DN)
		if holder == nil || holder.MadeByAPIC(unnamed.Class, unnamed.Attributes.Map()) || !mapping.MayPick(only, class.RootOf(holder.DN)) {
			continue
		}
		place, _, _ := strings.Cut(holder.DN, "/community-")
		counts[unnamed.Class+" in "+place]++
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		imported.LeftOut = append(imported.LeftOut, fmt.Sprintf("%d %s: a backup lacks the DN, which an import from the APIC itself would have", counts[what], what))
	}
	return imported, nil
}
