package school.lab;

class Player {
    final String name;
    int score;

    Player(String name) {
        this.name = name;
    }

    void add(int points) {
        score += points;
    }
}
