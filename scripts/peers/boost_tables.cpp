// g++ -O2 -DNDEBUG boost_tables.cpp -o boost_tables ; ./boost_tables 250 400   (Debian: libboost-graph-dev)
// all_ms: 20 columns. column_us: take one resource offline and recompute its type's column. Graph building is not timed.
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include "workload.h"
template <class F> void bench(const char *name, Grid &g, F col) {
  std::vector<uint16_t> d((size_t)g.n * TYPES); int reps = 1000000 / g.n; long sum = 0; double t0 = cpu();
  for (int r = 0; r < reps; r++) for (int t = 0; t < TYPES; t++) col(t, &d[(size_t)t * g.n]);
  double all = (cpu() - t0) / reps;
  if (memcmp(d.data(), g.dist, d.size() * 2)) { printf("%s: wrong table\n", name); exit(1); }
  for (auto x : d) sum += x;
  uint64_t s = 5; t0 = cpu();
  for (int r = 0, v, t; r < reps * 10; r++) {
    do { v = below(&s, g.n); t = below(&s, TYPES); } while (!(g.has[v] >> t & 1));
    g.has[v] ^= 1u << t; col(t, &d[(size_t)t * g.n]); g.has[v] ^= 1u << t;
  }
  printf("%s n=%d sum=%ld all_ms=%.3f column_us=%.1f\n", name, g.n, sum, all * 1e3, (cpu() - t0) * 1e5 / reps);
}
int main(int argc, char **argv) {
  if (argc < 3) return 2;
  Grid g = grid(atoi(argv[1]), atoi(argv[2])); std::vector<std::pair<int, int>> arcs;
  for (int v = 0; v < g.n; v++) for (int e = g.off[v]; e < g.off[v + 1]; e++) arcs.push_back({v, g.adj[e]});
  using namespace boost;
  compressed_sparse_row_graph<directedS, no_property, no_property, no_property, uint32_t, uint32_t> bg(edges_are_sorted, arcs.begin(), arcs.end(), g.n);
  std::vector<uint32_t> src; std::vector<default_color_type> colour(g.n); boost::queue<uint32_t> q;
  bench("boost-csr", g, [&](int t, uint16_t *d) {
    src.clear();
    for (int v = 0; v < g.n; v++) { d[v] = 0; if (g.has[v] >> t & 1) src.push_back(v); }
    breadth_first_search(bg, src.begin(), src.end(), q, make_bfs_visitor(record_distances(d, on_tree_edge())), colour.data());
  });
}
