"""OpenCV 4's Darknet reader, as a script, since OpenCV 5 has none: CFG WEIGHTS INPUT.npy OUTPUT.npy"""

import sys

import cv2
import numpy as np

if __name__ == "__main__":
    network = cv2.dnn.readNetFromDarknet(*sys.argv[1:3])
    network.setInput(cv2.dnn.blobFromImage(np.load(sys.argv[3]), 1 / 255, swapRB=True))
    np.save(sys.argv[4], np.concatenate(network.forward(network.getUnconnectedOutLayersNames())))
