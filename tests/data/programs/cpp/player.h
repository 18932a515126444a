#include <string>

struct Player {
    std::string name;
    int score;
    void add(int points);
};
