// A binary search tree.
#include <cstdio>

struct Node {
    int key;
    Node *left;
    Node *right;
};

Node *insert(Node *node, int key) {
    if (node == nullptr) {
        return new Node{key, nullptr, nullptr};
    }
    if (key < node->key) {
        node->left = insert(node->left, key);
    } else {
        node->right = insert(node->right, key);
    }
    return node;
}

int main() {
    int keys[] = {50, 30, 70, 20, 40, 80, 35};
    Node *root = nullptr;
    for (int i = 0; i < 7; i++) {
        root = insert(root, keys[i]);
    }
    std::printf("%d\n", root->left->right->key);
}
