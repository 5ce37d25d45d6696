#include <iostream>
#include <manymatch/manymatch.hpp>

int main() {
  const manymatch::Index index({"he", "she", "hers"});
  for (const manymatch::Match& match : index.find_all("ushers")) {
    std::cout << match.start << ' ' << match.end << ' ' << match.pattern << '\n';
  }
}
