brume_test(d3d9_rules brume)
brume_test(d3d9_conformance brume)
