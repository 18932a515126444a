// Everything is in metres, with y up.
#include <chrono>
#include <cmath>
#include <iostream>
#include <random>
#include <thread>
#include <vector>

#include "fssimplewindow.h"

constexpr float gravity = 9.81f, speed = 40.0f, dt = 0.025f, degree = 3.14159265f / 180;

float uniform(float low, float high) {
    static std::mt19937 engine{std::random_device{}()};
    return std::uniform_real_distribution<float>{low, high}(engine);
}

struct Point {
    float x, y;
};

struct Box {
    float left, bottom, width, height;

    bool contains(Point p) const {
        return left <= p.x && p.x <= left + width && bottom <= p.y && p.y <= bottom + height;
    }

    void draw() const {
        const float right = left + width, top = bottom + height;
        glBegin(GL_TRIANGLES);
        glVertex2f(left, bottom); glVertex2f(right, bottom); glVertex2f(right, top);
        glVertex2f(left, bottom); glVertex2f(right, top); glVertex2f(left, top);
        glEnd();
    }
};

class Game {
    std::vector<Box> obstacles;
    std::vector<Point> path;
    Box target{70, 50, 10, 10};
    Point ball{}, velocity{};
    bool inAir = false;
    int aim = 30;

public:
    Game() {
        while (obstacles.size() < 5) {
            const float w = uniform(8, 15), h = uniform(8, 15);
            obstacles.push_back({uniform(10, 80 - w), uniform(0, 60 - h), w, h});
        }
    }

    void fire() {
        if (inAir) return;
        ball = {5, 5};
        velocity = {speed * std::cos(aim * degree), speed * std::sin(aim * degree)};
        path.clear();
        inAir = true;
    }

    // Returns whether the ball is in the target.
    bool update() {
        if (++aim > 90) aim = 0;
        target.bottom -= 0.25f;
        if (target.bottom < 0) target.bottom = 50;
        if (!inAir) return false;

        path.push_back(ball);
        velocity.y -= gravity * dt;
        ball.x += velocity.x * dt;
        ball.y += velocity.y * dt;
        if (target.contains(ball)) return true;
        for (auto it = obstacles.begin(); it != obstacles.end(); ++it) {
            if (it->contains(ball)) {
                obstacles.erase(it);
                inAir = false;
                break;
            }
        }
        if (ball.x > 80 || ball.y < 0) inAir = false;
        return false;
    }

    void draw() const {
        glColor3f(0, 0.7f, 0);
        for (const Box &obstacle : obstacles) obstacle.draw();
        glColor3f(1, 0, 0);
        target.draw();

        glColor3f(0, 0, 1);
        Box{4, 4, 2, 2}.draw();
        glPushMatrix();
        glTranslatef(5, 5, 0);
        glRotatef(aim, 0, 0, 1);
        glBegin(GL_LINES);
        glVertex2f(0, 0);
        glVertex2f(3, 0);
        glEnd();
        glPopMatrix();

        glColor3f(0, 0, 0);
        glBegin(GL_POINTS);
        for (Point p : path) glVertex2f(p.x, p.y);
        glEnd();
        if (!inAir) return;
        glColor3f(uniform(0, 1), uniform(0, 1), uniform(0, 1));
        glBegin(GL_TRIANGLE_FAN);
        glVertex2f(ball.x, ball.y);
        for (int a = 0; a <= 360; a += 20) {
            glVertex2f(ball.x + 0.5f * std::cos(a * degree), ball.y + 0.5f * std::sin(a * degree));
        }
        glEnd();
    }
};

int main() {
    Game game;
    FsOpenWindow(0, 0, 800, 600, 1, "Cannon");
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, 80, 0, 60, -1, 1);
    glMatrixMode(GL_MODELVIEW);

    while (true) {
        glClear(GL_COLOR_BUFFER_BIT);
        game.draw();
        FsSwapBuffers();
        std::this_thread::sleep_for(std::chrono::milliseconds(25));

        FsPollDevice();
        switch (FsInkey()) {
        case FSKEY_ESC: return 0;
        case FSKEY_SPACE: game.fire(); break;
        }
        if (game.update()) {
            std::cout << "Direct hit, you win!\n";
            return 0;
        }
    }
}
