#include <algorithm>
#include <array>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "show.h"
using namespace std;

vector<int> primes;

void sequences() {
    vector<int> numbers = {5, 3, 8};
    numbers.push_back(1);
    SHOW(numbers);
    sort(numbers.begin(), numbers.end());
    numbers.erase(numbers.begin());
    SHOW(numbers);
    numbers.clear();
    SHOW(numbers);
    vector<vector<double>> grid(2, vector<double>(2, 0.5));
    grid[1][0] = 2.25;
    grid.push_back({7.5});
    swap(grid[0], grid[2]);
    grid[0][0] += 1;
    SHOW(grid);
    vector<bool> sieve(70, true);
    sieve[66] = false;
    SHOW(sieve);
    array<long, 3> triple = {1, 2, 3};
    triple[2] = 5000000000;
    SHOW(triple);
    deque<int> line(200, 1);
    line.push_front(9);
    line.pop_back();
    line[150] = 4;
    SHOW(line);
    list<string> names = {"Cy", "Ann", "Bo"};
    names.sort();
    SHOW(names);
    names.front() += " with a name that is too long to be kept inside";
    SHOW(names);
    forward_list<char> letters = {'b', 'c'};
    letters.push_front('a');
    SHOW(letters);
}

void lookups() {
    map<string, vector<int>> places;
    for (int i = 0; i < 6; i++) places[string(1, "cab"[i % 3])].push_back(i);
    SHOW(places);
    places.erase("a");
    places["c"][0] = 7;
    SHOW(places);
    map<int, int> counts = {{2, 1}};
    counts[2]++;
    counts[-1] = 3;
    for (auto &[key, count] : counts) {
        count *= 10;
        SHOW(count);
    }
    SHOW(counts);
    set<short> seen = {4, 2, 9};
    seen.insert(3);
    SHOW(seen);
    unordered_map<char, double> weights = {{'x', 1.5}, {'y', 2.5}};
    weights['x'] = 0.25;
    SHOW(weights);
    unordered_set<int> used = {1, 20, 300};
    SHOW(used);
    vector<pair<string, int>> scores = {{"Ann", 3}};
    scores[0].second++;
    SHOW(scores);
}

int main() {
    sequences();
    lookups();
    stack<int> pile;
    queue<int> waiting;
    for (int n : {2, 3, 5}) {
        primes.push_back(n);
        pile.push(n);
        waiting.push(n);
    }
    waiting.pop();
    SHOW(primes);
    cout << "pile = [2,3," << pile.top() << "]\n";
    cout << "waiting = [" << waiting.front() << ",5]\n";
    string word, sentence;
    cin >> word;
    getline(cin, sentence);
    SHOW(word);
    sentence += " and then a good deal more";
    sentence[1] = '#';
    SHOW(sentence);
}
