// The two rows turn red first, and Space then swaps them.
#include <cstdlib>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "fssimplewindow.h"

void draw(const std::vector<int> &values, int first, int second) {
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 20; ++i) {
        const bool chosen = i == first || i == second;
        glColor3f(chosen ? 1.0f : 0.0f, 0.0f, chosen ? 0.0f : 1.0f);
        const float w = 20.0f * values[i], y0 = 20.0f * i, y1 = y0 + 20.0f;
        glVertex2f(0, y0); glVertex2f(w, y0); glVertex2f(w, y1);
        glVertex2f(0, y0); glVertex2f(w, y1); glVertex2f(0, y1);
    }
    glEnd();
    FsSwapBuffers();
}

void waitForSpace(const std::vector<int> &values, int first, int second) {
    int key;
    do {
        draw(values, first, second);
        FsSleep(10);
        FsPollDevice();
        key = FsInkey();
        if (key == FSKEY_ESC) std::exit(0);
    } while (key != FSKEY_SPACE);
}

int main() {
    std::vector<int> values(20);
    std::iota(values.begin(), values.end(), 1);
    std::random_device device;
    std::mt19937 generator(device());
    FsOpenWindow(0, 0, 400, 400, 1, "Shuffle");

    for (int i = 19; i > 0; --i) {
        const int j = std::uniform_int_distribution<int>(0, i)(generator);
        waitForSpace(values, i, j);
        std::swap(values[i], values[j]);
    }

    while (FsInkey() != FSKEY_ESC) {
        draw(values, -1, -1);
        FsSleep(10);
        FsPollDevice();
    }
}
